-- Short-lived trees beside a long-lived one.
local function tree(depth)
  if depth == 0 then return {} end
  return { tree(depth - 1), tree(depth - 1) }
end

local function size(node)
  if not node[1] then return 1 end
  return 1 + size(node[1]) + size(node[2])
end

local kept, total = tree(15), 0
for depth = 4, 12, 4 do
  for _ = 1, math.floor(2 ^ (18 - depth)) do total = total + size(tree(depth)) end
end
print(total, size(kept))
