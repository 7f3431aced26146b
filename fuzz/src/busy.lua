-- A cart whose state holds some of everything, for the `state` target to spoil.

local Class = { __close = function() end, __add = function(a) os.write() return a end }
Class.__index = Class
function Class:step() self.count = self.count + 1 return self.count end

local weak = setmetatable({}, { __mode = "kv" })

os.thread(function(...)
  local object <close> = setmetatable({ count = 1 << 60, ... }, Class)
  while true do weak[object + 1], weak[object:step()] = {}, select("#", ...) end
end, 1, "two", 3.5)

os.thread(function()
  local numbers = coroutine.wrap(function()
    for i = 1, math.huge do pcall(os.write, "n", i) coroutine.yield(i) end
  end)
  local map = {}
  for n in numbers do
    for i = 1, 14 do map["k" .. (n + i) % 20], map[i] = i % 2 == 0 and i or nil, i end
    for key, value in pairs(map) do map[key] = tostring(value):sub(1, 3) end
    os.post(map, table.concat(map), "removed", table.remove(map, 1))
  end
end)

os.thread(function()
  while true do
    table.sort({ 3, 1, 2 }, function(a, b) os.write() return a < b end)
    gfx.text(("abc"):gsub("%a", function(letter) os.wait(2) return letter:upper() end), 0, 0, 0xFFFFFF)
  end
end)

os.thread(load("local up = {} while true do xpcall(error, os.write, up) collectgarbage() end"))

-- This runs long enough to be specialised.
os.thread(load [[
  local function after(n) return n + 1, n / 2 end
  local t = { 0, x = 0.5 }
  while true do
    for i = 1, 30 do
      for _, item in ipairs(t) do t[1], t.x = after(item % 7 + math.floor(i < 9 and t.x or i)) end
    end
    os.write()
  end
]])

while true do
  os.wait(6)
  os.kill(os.thread(os.wait, 9))
  save.write { os.read1("n"), os.read1("controller").dx }
  os.run(function() gfx.backdrop() os.write() return true end)
end
