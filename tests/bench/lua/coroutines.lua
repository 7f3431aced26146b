-- Generators, short-lived coroutines and protected calls.
local function numbers(last)
  return coroutine.wrap(function()
    for i = 1, last do coroutine.yield(i) end
  end)
end

local total = 0
for n in numbers(1000000) do total = total + n end
for i = 1, 100000 do
  local task = coroutine.create(function(a) return a + coroutine.yield(a * 2) end)
  local _, doubled = coroutine.resume(task, i)
  total = total + select(2, coroutine.resume(task, doubled))
end

local function check(n)
  if n % 16 == 0 then error("refused") end
  return n
end
for i = 1, 1000000 do
  if pcall(check, i) then total = total + 1 end
end
print(total)
