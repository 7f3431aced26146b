-- Shortest paths over a grid of records, with a binary heap.
local Heap = {}
Heap.__index = Heap

function Heap:push(node)
  local at = #self + 1
  while at > 1 do
    local parent = math.floor(at / 2)
    if self[parent].cost <= node.cost then break end
    self[at], at = self[parent], parent
  end
  self[at] = node
end

function Heap:pop()
  local least, last, at = self[1], table.remove(self), 1
  if #self == 0 then return least end
  while at * 2 <= #self do
    local child = at * 2
    if child < #self and self[child + 1].cost < self[child].cost then child = child + 1 end
    if last.cost <= self[child].cost then break end
    self[at], at = self[child], child
  end
  self[at] = last
  return least
end

local SIZE, STEPS = 120, { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }
local function search(seed)
  local open, best = setmetatable({}, Heap), {}
  open:push { x = 1, y = 1, cost = 0 }
  while true do
    local node = open:pop()
    if node.x == SIZE and node.y == SIZE then return node.cost end
    for _, step in ipairs(STEPS) do
      local x, y = node.x + step[1], node.y + step[2]
      local cell, cost = y * 1000 + x, node.cost + 1 + (x * seed + y * y) % 9
      if math.min(x, y) >= 1 and math.max(x, y) <= SIZE and cost < (best[cell] or math.huge) then
        best[cell] = cost
        open:push { x = x, y = y, cost = cost }
      end
    end
  end
end

local total = 0
for seed = 1, 12 do total = total + search(seed) end
print(total)
