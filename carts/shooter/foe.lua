-- What all foes share. A foe's process is a script that calls `move` once a frame, and reads as if it could not die:
-- `move` ends the process when it does, and its guns stop because it is held in a <close> variable.

local ease = require("ease")
local effects = require("effects")
local prizes = require("prizes")
local style = require("style")
local timer = require("timer")

---@class Species
---@field art string
---@field r number
---@field health number
---@field points integer
---@field gems integer

---@class Foe: Species, Point
---@field vx number
---@field vy number
---@field guns integer[] pids
---@field frame integer? shown in place of the animation
---@field tag string?
---@field sy number?
---@field prize PrizeKind?
---@field on_death fun(self: Foe)?
local Foe = {}
Foe.__index = Foe

local SHOT_RADIUS = 6
local SHOCK_DAMAGE = 1 -- a frame
local LARGE_RADIUS = 20
local FLASH, FLASH_PERIOD = 0x505050, 4
local APPROACH_FRAMES, HAZE = 60, 0x1F7A86

---@param species Species
---@param x number
---@param y number
---@return Foe
function Foe.new(species, x, y)
  local self = { x = x, y = y, vx = 0, vy = 0, guns = {} }
  for key, value in pairs(species) do
    self[key] = value
  end
  return setmetatable(self, Foe)
end

--- Starts a process that calls `fire(self)` every so many frames, for as long as the foe lasts.
---@param frames integer
---@param fire fun(self: Foe)
function Foe:arm(frames, fire)
  table.insert(self.guns, timer.every(frames, fire, self))
end

function Foe:disarm()
  for _, pid in ipairs(self.guns) do
    os.kill(pid)
  end
  self.guns = {}
end
Foe.__close = Foe.disarm

--- Takes this frame's damage.
---@return Player? attacker
function Foe:suffer()
  local attacker
  for _, shot in ipairs(os.near("shot", self.x, self.y, self.r + SHOT_RADIUS)) do
    if not shot.spent then
      shot.spent, attacker, self.health = true, shot.player, self.health - 1
    end
  end
  local shock = effects.shock_at(self)
  if shock and shock.player then
    attacker, self.health = shock.player, self.health - SHOCK_DAMAGE
  end
  return attacker
end

--- Explodes, pays the killer, and ends the calling process.
---@param killer Player
function Foe:die(killer)
  killer.score = killer.score + self.points
  local explode = self.r >= LARGE_RADIUS and effects.fireball or effects.blast
  explode(self)
  prizes.drop("gem", self, self.gems)
  if self.prize then prizes.drop(self.prize, self, 1) end
  if self.on_death then self:on_death() end
  os.exit()
end

---@param flash integer?
function Foe:draw(flash)
  local spr = self.frame and gfx.sprite(self.art, self.frame) or gfx.animate(self.art, self.tag, os.clock())
  gfx.draw { spr = spr, x = self.x, y = self.y, sy = self.sy, flash = flash, layer = style.PLAY_LAYER }
end

--- Lives for one frame.
---@param vx number
---@param vy number
function Foe:move(vx, vy)
  self.x, self.y, self.vx, self.vy = self.x + vx, self.y + vy, vx, vy
  local attacker = self:suffer()
  if attacker and self.health <= 0 then self:die(attacker) end
  local flashes = attacker and os.frame() % FLASH_PERIOD == 0
  if flashes then effects.sound("hit", self) end
  self:draw(flashes and FLASH or nil)
  os.write("foe", self)
end

--- Moves to a place, slowing as it arrives.
---@param x number
---@param y number
---@param frames integer
function Foe:glide(x, y, frames)
  local from_x, from_y = self.x, self.y
  for frame = 1, frames do
    local t = ease.out_quad(frame / frames)
    self:move(ease.lerp(from_x, x, t) - self.x, ease.lerp(from_y, y, t) - self.y)
  end
end

--- Flies in from a point on the horizon. Until it arrives, it can neither hit nor be hit.
---@param x number
---@param y number
function Foe:approach(x, y)
  for t in timer.over(APPROACH_FRAMES, ease.in_quad) do
    gfx.draw {
      spr = gfx.animate(self.art),
      x = ease.lerp(x, self.x, t),
      y = ease.lerp(y, self.y, t),
      sx = t,
      tint = ease.mix(HAZE, 0xFFFFFF, t),
      layer = style.PLAY_LAYER,
    }
  end
end

---@return boolean
function Foe:has_passed()
  return self.x < -2 * self.r
end

return Foe
