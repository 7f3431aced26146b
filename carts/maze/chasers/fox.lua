-- The fox takes the shortest way to the hedgehog, but has to stop for breath.

local SPEED = 1.6
local RUN_FRAMES, REST_FRAMES = 360, 60

local fox = { name = "fox", habit = "follows\nyour scent" }

---@param self Chaser
---@return Direction
local function follow(self)
  return self:toward(self.prey.room)
end

---@param self Chaser
function fox.hunt(self)
  while true do
    for _ = 1, RUN_FRAMES do
      self:walk(SPEED, follow)
    end
    self:pause("rest", REST_FRAMES)
  end
end

return fox
