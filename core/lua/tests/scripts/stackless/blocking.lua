-- ours: a process can block under anything. The runner also moves it to another VM each time that it does.
local function slowly(...) block() return ... end

print(pcall(function() block() error("caught", 0) end)) --> false	caught
print(xpcall(error, slowly, "handled")) --> false	handled

local lazy = setmetatable({}, {
  __index = function(_, key) return slowly(key ~= 3 and key or nil) end,
  __add = function() return slowly("sum") end,
  __concat = function() return slowly("joined") end,
  __lt = function() return slowly(true) end,
  __len = function() return slowly(2) end,
  __tostring = function() return slowly("lazy") end,
  __close = function() print(slowly("closed")) end,
})
print(lazy.key, lazy + 1, "a" .. lazy .. "b", lazy < lazy, lazy, ("%s!"):format(lazy), table.concat(lazy, "+")) --> key	sum	ajoined	true	lazy	lazy!	1+2
do local _ <close> = lazy end --> closed
for i in ipairs(lazy) do print(i) end --> 1
--> 2
for item in slowly, "once" do print(item) break end --> once

local list = { 3, 1, 2 }
table.sort(list, function(a, b) return slowly(a > b) end)
print(table.concat(list), (("a-b"):gsub("%a", function(letter) return slowly(letter:upper()) end))) --> 321	A-B

package.preload.slow = function() return slowly("module") end
print((require "slow")) --> module
print(load("local slowly = ...; local value = slowly('loaded'); collectgarbage(); return value .. '!'")(slowly)) --> loaded!

local outer = coroutine.wrap(function()
  local inner = coroutine.wrap(function() coroutine.yield(slowly("two deep")) end)
  return inner()
end)
print(outer()) --> two deep

-- A coroutine may yield in those places too.
print(coroutine.wrap(function() table.sort({ 1, 2 }, coroutine.yield) end)()) --> 2	1
