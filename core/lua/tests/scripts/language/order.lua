-- ours: `pairs` goes 1..n and then in insertion order. Carts rely on this, so these lines may never change.
local function keys(t)
  local list = {}
  for key in pairs(t) do list[#list + 1] = tostring(key) end
  return table.concat(list, " ")
end

print(keys { z = 1, y = 1, [3] = 1, [10] = 1, [2] = 1, [1] = 1, [0.5] = 1, [true] = 1 }) --> 1 2 3 z y 10 0.5 true

local t = { a = 1, b = 1, c = 1 }
t.a = nil
t.a, t.b = 2, 2
print(keys(t)) --> b c a
for i = 1, 100 do t["k" .. i] = i end
for i = 1, 99 do t["k" .. i] = nil end
t.k1 = 1
print(keys(t)) --> b c a k100 k1

-- Only a loop that is still running keeps a key in its place.
local looped = { a = 1, b = 1, c = 1, d = 1 }
for key in pairs(looped) do
  looped.a = nil
  looped.a = 1
  if key == "b" then break end
end
looped.b = nil
looped.b = 1
for _ in pairs(looped) do end
print(keys(looped)) --> a c d b

local holes = { 1, 2, 3, 4, x = 1 }
holes[2] = nil
print(keys(holes), #holes) --> 1 3 4 x	4
holes[4], holes[3] = nil, nil
holes[3] = 3
print(keys(holes), #holes) --> 1 x 3	1

local queue = { "kept", name = 1 }
for i = 2, 64 do queue[i] = i end
for i = 2, 62 do queue[i] = nil end
print(keys(queue), #queue) --> 1 63 64 name	64
queue[65] = 65
print(keys(queue), #queue) --> 1 63 64 name 65	1

local emptied = { 1, 2, 3, x = 1, y = 1 }
local key, visits = next(emptied), 0
while key do
  emptied[key], visits = nil, visits + 1
  key = next(emptied, key)
end
print(visits, next(emptied)) --> 5	nil
