-- The boar wanders until it sees the hedgehog down a straight path. Then it charges, and only a hedge stops it.

local effects = require("effects")
local style = require("style")

local SPEED, CHARGE_SPEED = 1, 3.6
local SNORT_FRAMES, DIZZY_FRAMES = 28, 80

local boar = { name = "boar", habit = "charges\non sight" }

--- The direction in which it sees the hedgehog, if it does.
---@param self Chaser
---@return Direction?
local function sighting(self)
  for direction, room in pairs(self.room.exits) do
    while room do
      if room == self.prey.room then
        return direction
      end
      room = room.exits[direction]
    end
  end
end

--- Any way on, or none if it has seen the hedgehog.
---@param self Chaser
---@return Direction?
local function wander(self)
  if not sighting(self) then
    return self:cheapest_exit(function()
      return math.random()
    end)
  end
end

---@param self Walker
---@return Direction
local function straight_on(self)
  return self.direction
end

---@param self Chaser
---@param direction Direction
local function charge(self, direction)
  self.direction, self.facing = direction, direction.dx ~= 0 and direction.dx or self.facing
  snd.play("snort")
  for _ = 1, SNORT_FRAMES do
    style.text("!", self.x, self.y - 22, style.PINK, 2)
    self:show("charge")
  end
  while self:advance(CHARGE_SPEED * self.pace, straight_on) do
    self:show("charge")
  end
  os.post("sound", "thud", "quake", true)
  effects.burst(self.x, self.y, style.MIST, 8)
  self:pause("dizzy", DIZZY_FRAMES)
end

---@param self Chaser
function boar.hunt(self)
  while true do
    local direction = self.along == 0 and not self.afraid and sighting(self)
    if direction then
      charge(self, direction)
    else
      self:walk(SPEED, wander)
    end
  end
end

return boar
