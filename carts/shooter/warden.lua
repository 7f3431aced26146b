-- The boss. Its script arms it for each phase in turn, and fights until that phase's health is gone.

local Foe = require("foe")
local bullets = require("bullets")
local ease = require("ease")
local effects = require("effects")
local field = require("field")
local prizes = require("prizes")
local style = require("style")
local timer = require("timer")
local waves = require("waves")

local WARDEN = { art = "foes/warden", r = 44, health = math.huge, points = 0, gems = 0 }
local PHASE_HEALTH = 420 -- for each ship that is there when it arrives
local PHASE_POINTS = 10000
local HOME_X, HOME_Y, SWAY = 366, 134, 36
local CANNON_X, CANNON_Y = -24, 55
local DEATH_FRAMES = 130

--- The cannons take turns to throw spears, while the core sends out rings.
---@param self Foe
local function spears(self)
  local side = 1
  self.tag = "shut"
  self:arm(36, function()
    side = -side
    local cannon = { x = self.x + CANNON_X, y = self.y + side * CANNON_Y }
    for speed = 1.8, 2.7, 0.2 do
      bullets.fan("fx/needle", cannon, field.aim(cannon), speed, 3, 0.4)
    end
    effects.sound("volley", cannon)
  end)
  self:arm(70, function() bullets.ring("fx/plasma", self, math.random(), 1.2, 36) end)
end

--- The arms of a spiral, broken so that a ship can slip through, and an escort.
---@param self Foe
local function spiral(self)
  self.tag = "open"
  self:arm(2, function()
    if os.frame() % 40 < 24 then bullets.ring("fx/orb", self, os.frame() * 0.011, 1.3, 9) end
  end)
  self:arm(110, function() bullets.fan("fx/plasma", self, field.aim(self), 1.9, 5, 0.22) end)
  self:arm(240, function() os.thread(waves.pincer, HOME_Y) end)
end

--- Slow flowers that fill the sky. The way through is between the petals.
---@param self Foe
local function bloom(self)
  local count = 0
  self:arm(26, function()
    count = count + 1
    bullets.flower(count % 3 == 0 and "fx/needle" or "fx/orb", self, 0.2 * math.sin(count / 3), 0.95, 14, 11)
    effects.sound("volley", self)
  end)
end

local PHASES = { spears, spiral, bloom }

---@param self Foe
---@return Point
local function somewhere_on(self)
  return { x = self.x + math.random(-60, 50), y = self.y + math.random(-60, 60) }
end

--- Burns, sinks, and blows apart.
---@param self Foe
local function founder(self)
  snd.stop("music", DEATH_FRAMES)
  for t, frame in timer.over(DEATH_FRAMES) do
    if frame % 5 == 0 then effects.blast(somewhere_on(self)) end
    if frame % 30 == 0 then effects.fireball(somewhere_on(self)) end
    self.x, self.y = self.x - t, self.y + t / 4
    self:draw(ease.mix(0, style.MIST, t * t))
  end
  for _ = 1, 6 do
    effects.fireball(somewhere_on(self))
  end
  effects.sparks(self, 1500, 16)
  effects.shockwave(self)
  os.post("quake", 10)
end

--- Blocks until the Warden is destroyed.
return function()
  local phase_health = PHASE_HEALTH * math.max(1, #os.read("ship"))
  local full_health = phase_health * #PHASES
  local self <close> = Foe.new(WARDEN, style.WIDTH + 90, HOME_Y)
  self.tag = "shut"
  self:glide(HOME_X, HOME_Y, 90)

  self.health = full_health
  self.die = function() end -- this script has a longer death in store
  local age = 0
  for number, arm in ipairs(PHASES) do
    arm(self)
    while self.health > full_health - number * phase_health do
      os.post("boss", self.health / full_health)
      age = age + 1
      self:move(0, HOME_Y + SWAY * math.sin(age / 90) - self.y)
    end
    self:disarm()
    effects.fireball(self)
    effects.shockwave(self)
    prizes.drop("gem", self, 30)
    for _, ship in ipairs(os.read("ship")) do
      ship.player.score = ship.player.score + PHASE_POINTS
    end
  end
  founder(self)
end
