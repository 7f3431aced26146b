-- The owl flies over the hedges, to land where the hedgehog is heading. A ring marks the place.

local ease = require("ease")
local style = require("style")
local Walker = require("walker")

local LEAD_ROOMS = 6
local PERCH_FRAMES, FLIGHT_FRAMES = 130, 70 -- at a pace of 1
local FLIGHT_HEIGHT, RING_RADIUS = 22, 11

local owl = { name = "owl", habit = "lands in\nyour way" }

--- Where the hedgehog will be if it goes straight on wherever it can.
---@param prey Sighting
---@return Room
local function foresee(prey)
  local ghost = Walker.new(prey.room)
  ghost.direction = prey.direction
  for _ = 1, LEAD_ROOMS do
    ghost.direction = ghost:cheapest_exit(function(room)
      return room == ghost.room.exits[ghost.direction] and 0 or 1
    end)
    ghost.room = ghost.room.exits[ghost.direction]
  end
  return ghost.room
end

---@param self Chaser
---@param goal Room
local function fly(self, goal)
  local from, frames = self.room, FLIGHT_FRAMES // self.pace
  snd.play("hoot")
  for frame = 1, frames do
    local t, ground = frame / frames, { layer = style.FOOD_LAYER, alpha = 0.5 }
    self.x, self.y = ease.lerp(from.x, goal.x, ease.smooth(t)), ease.lerp(from.y, goal.y, ease.smooth(t))
    self.height = FLIGHT_HEIGHT * math.sin(t * math.pi)
    gfx.ellipse(self.x - 7, self.y + 3, 14, 6, style.INK, ground)
    gfx.circle(goal.x, goal.y, RING_RADIUS * (1 - t), style.WHITE, ground)
    gfx.circle(goal.x, goal.y, RING_RADIUS, style.WHITE, { outline = 1 })
    os.post("landing", goal)
    self:show("move")
  end
  self.room, self.height = goal, nil
end

---@param self Chaser
function owl.hunt(self)
  while true do
    self:pause("rest", PERCH_FRAMES / self.pace)
    if self.afraid then
      self:show("rest")
    else
      fly(self, foresee(self.prey))
    end
  end
end

return owl
