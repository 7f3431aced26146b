-- Things that are only for show. Most are processes that draw for a moment and end.

local ease = require("ease")
local style = require("style")
local timer = require("timer")

local SHADOW_X, SHADOW_Y, SHADOW_ALPHA = 2, 3, 0.35
local TRAIL_FRAMES, TRAIL_ALPHA = 12, 0.55
local RING_FRAMES = 14
local SPARKS, SPARK_SPEED, SPARK_DRAG = 10, 2.5, 0.9
local SPARK_HEAT = 0x999999
local SPARK_SIZES = 3 -- frames of the sprite, largest first

local effects = {}

--- Draws a sprite's shadow on the ground, for this frame.
---@param sprite string|integer
---@param x number
---@param y number
---@param angle number?
function effects.shadow(sprite, x, y, angle)
  gfx.draw({
    spr = sprite,
    x = x + SHADOW_X,
    y = y + SHADOW_Y,
    angle = angle,
    tint = style.INK,
    alpha = SHADOW_ALPHA,
    layer = style.SHADOW_LAYER,
  })
end

--- Leaves a glow that shrinks and fades.
---@param x number
---@param y number
---@param color integer
function effects.trail(x, y, color)
  os.thread(function()
    gfx.layer(style.SHADOW_LAYER)
    for age in timer.over(TRAIL_FRAMES) do
      gfx.draw({ spr = "glow", x = x, y = y, sx = 1 - age, tint = color, alpha = (1 - age) * TRAIL_ALPHA })
    end
  end)
end

---@param x number
---@param y number
---@param color integer
---@param strength number
local function ring(x, y, color, strength)
  gfx.layer(style.EFFECT_LAYER)
  for age in timer.over(RING_FRAMES) do
    gfx.draw({ spr = "ring", x = x, y = y, sx = strength * (0.3 + age), tint = color, alpha = 1 - age })
  end
end

---@param x number
---@param y number
---@param color integer
---@param strength number
local function spark(x, y, color, strength)
  local heading, speed = math.random() * 2 * math.pi, (0.4 + math.random()) * SPARK_SPEED * strength
  gfx.layer(style.EFFECT_LAYER)
  for age in timer.over(math.random(14, 26)) do
    x, y, speed = x + speed * math.cos(heading), y + speed * math.sin(heading), speed * SPARK_DRAG
    local sprite = gfx.sprite("spark", math.ceil(age * SPARK_SIZES))
    gfx.draw({ spr = sprite, x = x, y = y, tint = color, flash = ease.mix(SPARK_HEAT, 0, age) })
  end
end

--- Throws out a ring and sparks.
---@param x number
---@param y number
---@param color integer
---@param strength number 1 for a paddle's hit
function effects.burst(x, y, color, strength)
  os.thread(ring, x, y, color, strength)
  for _ = 1, math.ceil(SPARKS * strength) do
    os.thread(spark, x, y, color, strength)
  end
end

return effects
