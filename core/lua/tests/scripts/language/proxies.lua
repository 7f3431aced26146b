-- Metamethods that are Lua functions, which the inner loop calls and returns from by itself.
-- heavy
local log = {}
local function note(...) log[#log + 1] = table.concat({ ... }, " ") end
local proxy = setmetatable({ own = 1, "item" }, {
  __index = function(_, key) return key == "go" and rawequal or "no " .. key, "dropped" end,
  __newindex = function(_, key, value) note(key, tostring(value)) return "dropped" end,
})
local key = "own"
print(proxy.own, proxy[key], proxy[1], proxy.x, proxy[2], proxy[0.5]) --> 1	1	item	no x	no 2	no 0.5
print(proxy:go(proxy), proxy:go(key)) --> true	false
proxy.own, proxy[1] = 2, "changed"
proxy.x = 3
proxy[2] = nil
proxy[key .. "s"] = false
print(proxy.own, proxy[1], table.concat(log, ", ")) --> 2	changed	x 3, 2 nil, owns false

-- The handler at the end of a chain gets its own table, but a method gets the first.
local root = setmetatable({ [3] = "three" }, { __index = function(t, name) return name == "is" and rawequal or t end })
local leaf = root
for depth = 1, 9 do
  leaf = setmetatable({}, { __index = leaf })
  assert(leaf[3] == "three" and leaf[depth + 3] == root and leaf.x == root and leaf:is(leaf))
end
print(setmetatable({}, { __index = { 1 } })[2], setmetatable({}, { __index = function() end }).x) --> nil	nil

local answer
local function answering() return answer end
local meta = { __eq = answering, __lt = answering, __le = function() end }
local a, b = setmetatable({}, meta), setmetatable({}, meta)
for _, value in ipairs { 0, false } do
  answer = value
  print(a == b, a ~= b, {} == b, a < b, 1 < b, a > 1, not (a < b), "x" < b, a <= b, a == math.maxinteger)
end
--> true	false	true	true	true	true	false	true	false	false
--> false	true	false	false	false	false	true	false	false	false

local callable = setmetatable({}, { __call = function(self, x, y, z) return x, y, z, type(self) end })
print(callable()) --> nil	nil	nil	table
print(callable(table.unpack { 1, 2, 3, 4 })) --> 1	2	3	table
for x, y in callable, "state", "control" do print(x, y) break end --> state	control

-- A tail call through `__call` takes no room.
local down = setmetatable({}, { __call = function(self, n) if n > 0 then return self(n - 1) end return "bottom" end })
print(down(210000)) --> bottom
