-- The table library: sorting, inserting, removing and unpacking.
local unpack = table.unpack or rawget(_G, "unpack")
local seed = 1
local function random(limit)
  seed = seed * 48271 % 2147483647
  return seed % limit
end

local numbers, records = {}, {}
for i = 1, 100000 do
  table.insert(numbers, random(1000000))
  records[i] = { score = random(1000000), id = i }
end
table.sort(numbers)
table.sort(records, function(a, b) return a.score < b.score end)

local stack, total = {}, 0
for i = 1, 700000 do
  table.insert(stack, i)
  if #stack > 20 then
    total = total + table.remove(stack) + table.remove(stack, 1) + math.max(unpack(stack, 1, 3))
  end
end
print(numbers[500], records[500].score, total)
