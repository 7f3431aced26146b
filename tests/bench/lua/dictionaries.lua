-- Tables as maps and sets, with string, sparse integer and table keys.
local words = {}
for i = 1, 5000 do words[i] = "w" .. i * 7919 % 3001 end

local total = 0
for _ = 1, 150 do
  local counts = {}
  for _, word in ipairs(words) do counts[word] = (counts[word] or 0) + 1 end
  for word, count in pairs(counts) do total = total + #word * count end
end

local seen = {}
for i = 1, 1000000 do
  local cell = i * 37 % 300 * 65536 + i * 91 % 299
  if seen[cell] then seen[cell] = nil else seen[cell] = i end
end
for _ in pairs(seen) do total = total + 1 end

local members, objects = {}, {}
for i = 1, 2000 do objects[i] = {} end
for i = 1, 1000000 do
  local object = objects[i * 13 % 2000 + 1]
  members[object] = not members[object] or nil
end
print(total, next(members))
