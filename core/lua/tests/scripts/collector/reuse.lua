-- ours: stock Lua gives a stack back only bit by bit.
-- heavy
-- Work that passes far more data through than it keeps leaves the heap as small as it found it.
local function growth(work)
  collectgarbage()
  local before = collectgarbage("count")
  local kept = work()
  collectgarbage()
  return collectgarbage("count") - before < 64 and kept ~= nil
end

print(growth(function()
  local queue = {}
  for i = 1, 100000 do queue[i], queue[i - 10] = i, nil end
  return queue
end)) --> true

print(growth(function()
  local set = {}
  for i = 1, 50000 do set["key" .. i], set["key" .. i - 10] = true, nil end
  return set
end)) --> true

print(growth(function()
  local function deep(n) return n > 0 and 1 + deep(n - 1) or 0 end
  return deep(50000)
end)) --> true

print(growth(function()
  for i = 1, 2000 do load("return '" .. i .. "'")() tostring({}) end
  return true
end)) --> true
