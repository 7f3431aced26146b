-- Who flies a ship: a person, or the computer of the demo.

local field = require("field")
local ship = require("ship")
local style = require("style")

--- The part of a pad that a ship reads.
---@class Controls
---@field dx integer
---@field dy integer
---@field a boolean fire
---@field b boolean bomb
---@field x boolean focus

---@alias Pilot fun(self: Ship): Controls|everett.Pad

local SIGHT = 64
local FORESIGHT = { 1, 3, 6, 10, 16 } -- the frames ahead at which the computer looks for danger
local CLEARANCE, WALL_CLEARANCE = 10, 12
local DANGER_COST, PANIC_COST = 2000, 1100
local HOME_X, HOME_SPACING = 110, 30

local pilots = {}

---@type Pilot
function pilots.person(self)
  return os.read("controller")[self.player.number]
end

--- Where the computer would be if nothing were shooting: at a prize, or in line with a foe.
---@param self Ship
---@return number x
---@return number y
local function goal(self)
  for _, prize in ipairs(os.read("prize")) do
    if prize.kind ~= "gem" and prize.x < style.WIDTH * 2 / 3 then return prize.x, prize.y end
  end
  local x, number = HOME_X - HOME_SPACING * self.player.number, self.player.number
  for _, foe in ipairs(os.read("foe")) do
    if foe.x > self.x + SIGHT then return x, foe.y + (number - 1) * foe.r end
  end
  return x, style.HEIGHT * (number + 1) / 5
end

--- How bad it would be to keep a velocity. Near misses count, and sooner ones count more.
---@param self Ship
---@param vx number
---@param vy number
---@param threats (Bullet|Foe)[]
---@return number
local function danger(self, vx, vy, threats)
  local total = 0
  for _, frames in ipairs(FORESIGHT) do
    local x, y, weight = self.x + vx * frames, self.y + vy * frames, DANGER_COST / frames
    if field.is_wall(x + frames + WALL_CLEARANCE, y) or field.is_wall(x, y + WALL_CLEARANCE)
      or field.is_wall(x, y - WALL_CLEARANCE) then
      total = total + weight / 2
    end
    for _, threat in ipairs(threats) do
      local dx, dy = threat.x + threat.vx * frames - x, threat.y + threat.vy * frames - y
      local reach = CLEARANCE + (threat.r or 0)
      total = total + weight * math.max(0, 1 - (dx * dx + dy * dy) / (reach * reach))
    end
  end
  return total
end

--- Tries all nine directions, and bombs if even the best is bad.
---@type Pilot
function pilots.computer(self)
  local threats = os.near("bullet", self.x, self.y, SIGHT)
  for _, foe in ipairs(os.read("foe")) do
    threats[#threats + 1] = foe
  end
  local goal_x, goal_y = goal(self)
  local controls, least = { dx = 0, dy = 0, a = true, b = false, x = false }, math.huge
  for dx = -1, 1 do
    for dy = -1, 1 do
      local speed = dx * dy == 0 and ship.SPEED or ship.SPEED / math.sqrt(2)
      local vx, vy = dx * speed, dy * speed
      local risk = danger(self, vx, vy, threats)
      local cost = risk + math.abs(self.x + 4 * vx - goal_x) / 2 + math.abs(self.y + 4 * vy - goal_y)
      if cost < least then
        least, controls.dx, controls.dy, controls.b = cost, dx, dy, risk > PANIC_COST and self.shield == 0
      end
    end
  end
  controls.x = os.read1("boss") ~= nil and controls.dx == 0 and controls.dy == 0
  return controls
end

return pilots
