-- Making closures, calling them, and sharing variables between them.
local function counter(step)
  local count = 0
  return function()
    count = count + step
    return count
  end
end

local function compose(f, g)
  return function(x) return f(g(x)) end
end

local function range(last)
  local i = 0
  return function()
    i = i + 1
    if i <= last then return i end
  end
end

local total = 0
for i = 1, 300000 do
  local next_count = counter(i % 5)
  local shift = compose(function(x) return x + i end, function(x) return x * 2 end)
  for _ in range(6) do total = total + shift(next_count()) end
end
print(total)
