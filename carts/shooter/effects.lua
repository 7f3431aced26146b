-- Sparks, explosions and shockwaves.

local collide = require("collide")
local ease = require("ease")
local style = require("style")
local timer = require("timer")

--- A growing circle that clears bullets and, if it is a player's, hurts foes.
---@class Shock: Point
---@field r number
---@field player Player?

local SPARK_FRAMES = gfx.frames("fx/spark")
local SPARK_DRAG, SPARK_DRIFT = 0.96, -0.5
local SHOCK_FRAMES, SHOCK_RADIUS = 50, 480
local STEREO_WIDTH = 0.7

local effects = {}

---@param x number
---@param y number
---@param top_speed number
local function spark(x, y, top_speed)
  gfx.layer(style.EFFECT_LAYER)
  local angle, speed = math.random() * 2 * math.pi, top_speed * (0.15 + 0.85 * math.random())
  local vx, vy = speed * math.cos(angle), speed * math.sin(angle)
  local frames_each = math.random(2, 2 + math.ceil(top_speed))
  for frame = 1, SPARK_FRAMES do
    local spr = gfx.sprite("fx/spark", frame)
    for _ = 1, frames_each do
      x, y, vx, vy = x + vx + SPARK_DRIFT, y + vy, vx * SPARK_DRAG, vy * SPARK_DRAG
      gfx.draw(spr, x, y)
      os.write()
    end
  end
end

--- Shows each frame of a sprite once.
---@param name string
---@param x number
---@param y number
---@param frames_each integer
local function play(name, x, y, frames_each)
  gfx.layer(style.EFFECT_LAYER)
  local angle = math.random(4) * math.pi / 2
  for age = 0, gfx.frames(name) * frames_each - 1 do
    gfx.draw(gfx.sprite(name, 1 + age // frames_each), x + age * SPARK_DRIFT, y, angle)
    os.write()
  end
end

--- Plays a sound from a point's side of the screen.
---@param name string
---@param at Point
function effects.sound(name, at)
  snd.play(name, { pan = STEREO_WIDTH * ease.clamp(2 * at.x / style.WIDTH - 1, -1, 1) })
end

---@param at Point
---@param count integer
---@param top_speed number
function effects.sparks(at, count, top_speed)
  for _ = 1, count do
    os.thread(spark, at.x, at.y, top_speed)
  end
end

--- A small explosion.
---@param at Point
function effects.blast(at)
  os.thread(play, "fx/blast", at.x, at.y, 2)
  effects.sparks(at, 30, 4)
  effects.sound("blast", at)
end

--- A large one.
---@param at Point
function effects.fireball(at)
  os.thread(play, "fx/fireball", at.x, at.y, 3)
  effects.sparks(at, 200, 8)
  effects.sound("fireball", at)
  os.post("quake", 4)
end

---@param at Point
---@param player Player? whose bomb it is
function effects.shockwave(at, player)
  local x, y = at.x, at.y
  os.thread(function()
    gfx.layer(style.EFFECT_LAYER)
    for t in timer.over(SHOCK_FRAMES) do
      local r = SHOCK_RADIUS * t
      gfx.circle(x, y, r, style.CYAN, { outline = 14, alpha = 0.4 * (1 - t) })
      gfx.circle(x, y, r, style.WHITE, { outline = 3, alpha = 1 - t * t })
      os.post("shock", { x = x, y = y, r = r, player = player })
    end
  end)
end

--- The shockwave that a thing is in, if any.
---@param thing Point
---@return Shock?
function effects.shock_at(thing)
  local shocks = os.read("shock")
  return shocks[1] and collide.first(thing, shocks)
end

return effects
