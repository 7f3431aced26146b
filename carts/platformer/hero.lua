-- Gilly, as a process: motion.lua moves her, and this adds hearts, sounds and looks.

local collide = require("collide")
local ease = require("ease")
local effects = require("effects")
local motion = require("motion")
local style = require("style")
local timer = require("timer")

---@class Hero: Body
---@field hearts integer
---@field facing integer
---@field squash number wide and low above 0, tall and thin below
---@field safe_until integer the frame until which nothing hurts her

local SAFE_FRAMES, STUN_FRAMES, RESCUE_FRAMES = 100, 18, 45
local KNOCKBACK, REACH = 2, 24
local STOMP_HEIGHT = 5 -- how far her middle must be above a creature's
local SQUASH, SQUASH_RECOVERY = 0.28, 0.035
local SPRITE_FEET, BUBBLE_RADIUS = 13, 17 -- from the sprite's centre
local SWIM_TILT = 0.2
local SQUASHES = { land = SQUASH, jump = -SQUASH, spring = -SQUASH, stroke = 0 }
local NO_BUTTONS = { dx = 0, pressed = {} }

local hero = { HEARTS = 3 }

---@param self Hero
---@return boolean
local function is_stunned(self)
  return self.safe_until - os.frame() > SAFE_FRAMES - STUN_FRAMES
end

---@param self Hero
---@param theme Theme
---@return string tag
local function pose(self, theme)
  if is_stunned(self) then
    return "hurt"
  elseif self.is_grounded then
    return self.dx == 0 and "idle" or "run"
  end
  return theme.is_flooded and "swim" or self.dy < 0 and "jump" or "fall"
end

--- Draws and publishes her, and waits for the next frame.
---@param self Hero
---@param tag string
local function show(self, tag)
  local is_faint = os.frame() < self.safe_until and os.frame() // 4 % 2 == 0
  local sy = 1 - self.squash
  gfx.draw({
    spr = gfx.animate("hero", tag),
    x = self.x,
    y = self.y + self.h / 2 - SPRITE_FEET * sy,
    sx = self.facing * (1 + self.squash),
    sy = sy,
    angle = tag == "swim" and self.facing * self.dy * SWIM_TILT or 0,
    alpha = is_faint and 0.4 or 1,
  })
  self.squash = ease.approach(self.squash, 0, SQUASH_RECOVERY)
  os.write("hero", self)
end

---@param self Hero
---@param course Course
local function hurt(self, course)
  self.hearts, self.safe_until = self.hearts - 1, os.frame() + SAFE_FRAMES
  self.dx = -self.facing * KNOCKBACK
  motion.bounce(self, course)
  os.post("hurt", true, "sound", "hurt")
end

--- A bubble carries her out of a pit, to the last landing that she passed.
---@param self Hero
---@param course Course
local function rescue(self, course)
  local from_x, from_y, landing = self.x, self.y, course.landings[1]
  for _, passed in ipairs(course.landings) do
    landing = passed.x < from_x and passed or landing
  end
  for t in timer.over(RESCUE_FRAMES) do
    self.x = ease.lerp(from_x, landing.x, ease.smooth(t))
    self.y = ease.lerp(from_y, landing.y - 2 * style.TILE, ease.out_quad(t))
    gfx.circle(self.x, self.y, BUBBLE_RADIUS, style.TEAL, { alpha = 0.3 })
    gfx.draw(gfx.animate("hero", "fall"), self.x, self.y + self.h / 2 - SPRITE_FEET, 0, self.facing, 1)
    gfx.circle(self.x, self.y, BUBBLE_RADIUS, style.WHITE, { outline = true })
    os.post("hero", self)
  end
  self.dx, self.dy = 0, 0
  effects.burst("spark", self, 8)
end

---@param self Hero
---@param pad Pad
---@param course Course
local function act(self, pad, course)
  self.facing = pad.dx ~= 0 and pad.dx or self.facing
  local was_falling = self.dy > 0
  local event = motion.step(self, pad, course)
  if event and SQUASHES[event] then
    self.squash = SQUASHES[event]
    snd.play(event)
    effects.burst(course.theme.is_flooded and "bubble" or "puff", { x = self.x, y = self.y + self.h / 2 }, 2)
  end

  local foe = collide.first(self, os.near("creature", self.x, self.y, REACH))
  if foe and not foe.is_prickly and was_falling and self.y < foe.y - STOMP_HEIGHT then
    foe.spent = true
    motion.bounce(self, course)
  elseif event == "pit" or (foe or event == "thorns") and os.frame() >= self.safe_until then
    hurt(self, course)
  end
  if event == "pit" and self.hearts > 0 then
    rescue(self, course)
  end
end

--- A process: Gilly, from the first landing until she reaches the beacon or has no heart left.
---@param course Course
---@param read_pad fun(body: Body): Pad
function hero.run(course, read_pad)
  gfx.layer(style.HERO_LAYER)
  local self = motion.standing_on(course.landings[1]) --[[@as Hero]]
  self.hearts, self.facing, self.squash, self.safe_until = hero.HEARTS, 1, 0, 0
  while self.hearts > 0 and not os.read1("lit") do
    act(self, is_stunned(self) and NO_BUTTONS or read_pad(self), course)
    show(self, pose(self, course.theme))
  end
  if self.hearts == 0 then
    return effects.tumble({ spr = gfx.animate("hero", "hurt"), x = self.x, y = self.y })
  end
  while true do
    motion.step(self, NO_BUTTONS, course)
    show(self, self.is_grounded and "cheer" or pose(self, course.theme))
  end
end

return hero
