-- The script of each kind of foe. Each is a process.

local Foe = require("foe")
local bullets = require("bullets")
local ease = require("ease")
local field = require("field")
local style = require("style")

local DART = { art = "foes/dart", r = 8, health = 2, points = 100, gems = 1 }
local SPINNER = { art = "foes/spinner", r = 10, health = 2, points = 100, gems = 1 }
local POD = { art = "foes/pod", r = 10, health = 4, points = 200, gems = 0 }
local TURRET = { art = "foes/turret", r = 11, health = 6, points = 300, gems = 3 }
local MANTA = { art = "foes/manta", r = 15, health = 22, points = 600, gems = 5 }
local CRUISER = { art = "foes/cruiser", r = 26, health = 230, points = 5000, gems = 30 }
local ROCK = { art = "foes/rock", r = 11, health = 3, points = 50, gems = 1 }
local BOULDER = { art = "foes/boulder", r = 27, health = 30, points = 500, gems = 4 }

local OFFSTAGE = style.WIDTH + 20
local MERCY_RADIUS = 60 -- a shot from any nearer could not be dodged
local TURRET_POSES = gfx.frames("foes/turret")

local foes = {}

---@param self Foe
local function snipe(self)
  local _, distance = field.nearest("ship", self)
  if distance > MERCY_RADIUS then bullets.fire("fx/orb", self, field.aim(self), 1.7) end
end

--- Dashes across, veering toward a ship, or toward the middle if a wall is ahead.
---@param y number
function foes.dart(y)
  local self <close> = Foe.new(DART, OFFSTAGE, y)
  local vy = 0
  while not self:has_passed() do
    vy = ease.approach(vy, math.sin(field.aim(self)), 0.02)
    local is_blocked = field.is_wall(self.x - 40, self.y + 20 * vy)
    self:move(-3, is_blocked and (style.HEIGHT / 2 - self.y) / 30 or vy)
  end
end

--- Weaves across.
---@param y number
---@param is_armed boolean
function foes.spinner(y, is_armed)
  local self <close> = Foe.new(SPINNER, OFFSTAGE, y)
  if is_armed then self:arm(60, snipe) end
  while not self:has_passed() do
    self:move(-1.8, 1.5 * math.cos((OFFSTAGE - self.x) / 40))
  end
end

--- Comes out of the distance, fires once, and charges.
---@param x number
---@param y number
---@param horizon number
function foes.raider(x, y, horizon)
  local self <close> = Foe.new(DART, x, y)
  self:approach(style.WIDTH * 2 / 3, horizon)
  snipe(self)
  while not self:has_passed() do
    self:move(ease.approach(self.vx, -4, 0.06), 0)
  end
end

--- Carries a prize.
---@param y number
---@param prize PrizeKind
function foes.pod(y, prize)
  local self <close> = Foe.new(POD, OFFSTAGE, y)
  self.prize = prize
  while not self:has_passed() do
    self:move(-1.1, 0.5 * math.cos(self.x / 20))
  end
end

--- Rides on a wall, and follows a ship with its barrel.
---@param y number
---@param hangs boolean
---@param speed number of the wall
function foes.turret(y, hangs, speed)
  local self <close> = Foe.new(TURRET, style.WIDTH + TURRET.r, y)
  self.sy = hangs and -1 or 1
  self:arm(85, snipe)
  while not self:has_passed() do
    self.frame = 1 + math.floor((1 - math.abs(field.aim(self)) / math.pi) * (TURRET_POSES - 1) + 0.5)
    self:move(-speed, 0)
  end
end

--- Hovers to fire fans, and then moves on.
---@param x number
---@param y number
function foes.manta(x, y)
  local self <close> = Foe.new(MANTA, OFFSTAGE, y)
  self:glide(x, y, 45)
  self:arm(40, function() bullets.fan("fx/needle", self, field.aim(self), 1.9, 5, 0.25) end)
  self:glide(x - 30, y, 170)
  self:disarm()
  while not self:has_passed() do
    self:move(self.vx - 0.05, 0)
  end
end

--- Patrols until it is shot down.
---@param y number
function foes.cruiser(y)
  local self <close> = Foe.new(CRUISER, OFFSTAGE + CRUISER.r, y)
  self.prize = "bomb"
  self:glide(370, y, 80)
  self:arm(65, function() bullets.flower("fx/orb", self, math.random() * math.pi, 1.4, 9, 6) end)
  self:arm(150, function() bullets.fan("fx/plasma", self, field.aim(self), 2, 3, 0.2) end)
  for age = 0, math.huge do
    self:move(0, 0.6 * math.cos(age / 60))
  end
end

---@param self Foe
---@param vx number
---@param vy number
local function tumble(self, vx, vy)
  while not self:has_passed() do
    self:move(vx, vy)
  end
end

---@param y number
function foes.rock(y)
  tumble(Foe.new(ROCK, OFFSTAGE, y), -2 - math.random(), math.random() - 0.5)
end

--- Breaks into rocks.
---@param y number
function foes.boulder(y)
  local self = Foe.new(BOULDER, OFFSTAGE + BOULDER.r, y)
  function self.on_death()
    for side = -1.5, 1.5 do
      os.thread(tumble, Foe.new(ROCK, self.x, self.y), -1.6, 0.7 * side)
    end
  end
  tumble(self, -1.2, 0)
end

return foes
