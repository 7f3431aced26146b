-- The four directions: a list, clockwise from the right, that also has them by name.

---@class Direction
---@field name string
---@field dx integer
---@field dy integer
---@field back Direction

local compass = {
  { name = "right", dx = 1, dy = 0 },
  { name = "down", dx = 0, dy = 1 },
  { name = "left", dx = -1, dy = 0 },
  { name = "up", dx = 0, dy = -1 },
}

for place, direction in ipairs(compass) do
  direction.back = compass[(place + 1) % 4 + 1]
  compass[direction.name] = direction
end

return compass
