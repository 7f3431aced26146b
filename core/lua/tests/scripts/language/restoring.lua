-- A key that is set to nil and back inside `pairs` is visited once.
local function filled(count, key_of)
  local t = {}
  for i = 1, count do t[key_of(i)] = i end
  return t
end

local function visits(t, disturb)
  local seen, total, distinct = {}, 0, 0
  for key, value in pairs(t) do
    total, distinct, seen[key] = total + 1, distinct + (seen[key] and 0 or 1), true
    disturb(t, key, value)
  end
  return total .. "/" .. distinct
end

local function own(t, key, value)
  t[key] = nil
  t[key] = value
end

local function all(t)
  local copy = {}
  for key, value in pairs(t) do copy[key], t[key] = value, nil end
  for key, value in pairs(copy) do rawset(t, key, value) end
end

local function named(i) return "k" .. i end
local function listed(i) return i end
local function wide(i) return (1 << 60) + i end
print(visits(filled(100, named), own), visits(filled(5, named), own), visits(filled(20, wide), own)) --> 100/100	5/5	20/20
print(visits(filled(30, named), all), visits(filled(30, listed), all)) --> 30/30	30/30
print(visits(filled(20, named), function(...) coroutine.wrap(own)(...) end)) --> 20/20

local function permutations(left)
  local count = 0
  for key in pairs(left) do
    left[key] = nil
    count = count + permutations(left)
    left[key] = true
  end
  return math.max(count, 1)
end
print(permutations(filled(5, named)), permutations(filled(5, listed))) --> 120	120

-- The key after the list joins it, even if it once lay among the other keys.
local full = {}
full[5] = "early"
full[5] = nil
for i = 1, 4 do full[i] = i end
for key in pairs(full) do
  if key == 1 then full[5] = "back" end
end
local last
for i in ipairs(full) do last = i end
print(#full, last) --> 5	5
full[5] = nil
print(#full, full[5]) --> 4	nil
