-- Things that are for show. Most are processes that draw for a moment and end.

local camera = require("camera")
local ease = require("ease")
local style = require("style")
local timer = require("timer")
local ui = require("widgets")

local SHADOW_OFFSET = 2
local SPARKS, SPARK_SPEED, SPARK_DRAG, GRAVITY = 10, 2.4, 0.92, 0.04
local RING_FRAMES, RING_RADIUS = 10, 14
local SHAKE_FRAMES, SHAKE_PIXELS = 20, 5
local SHAKEN_LAYERS = { style.SHADOW_LAYER, style.PLAY_LAYER, style.EFFECT_LAYER }
local AWARD_FRAMES, AWARD_RISE = 45, 8

local effects = {}

---@param draw table as for gfx.draw
function effects.draw_with_shadow(draw)
  local x, y = draw.x + SHADOW_OFFSET, draw.y + SHADOW_OFFSET
  gfx.draw({ spr = draw.spr, x = x, y = y, sx = draw.sx, angle = draw.angle, tint = 0, layer = style.SHADOW_LAYER })
  gfx.draw(draw)
end

local function spark(x, y, color, strength)
  local heading, speed = math.random() * 2 * math.pi, (0.3 + math.random()) * SPARK_SPEED * strength
  local dx, dy, frames = speed * math.cos(heading), speed * math.sin(heading), math.random(14, 30)
  gfx.layer(style.EFFECT_LAYER)
  for age in timer.over(frames) do
    x, y, dx, dy = x + dx, y + dy, dx * SPARK_DRAG, dy * SPARK_DRAG + GRAVITY
    local size = math.ceil(3 * math.min(1, strength) * (1 - age))
    gfx.rect(x, y, size, size, color)
  end
end

local function ring(x, y, strength)
  gfx.layer(style.EFFECT_LAYER)
  for age in timer.over(RING_FRAMES) do
    gfx.circle(x, y, RING_RADIUS * strength * math.sqrt(age), style.WHITE, { outline = 1 + 3 * (1 - age) })
  end
end

--- A few small sparks.
---@param x number
---@param y number
---@param color integer
---@param count integer
function effects.sparks(x, y, color, count)
  for _ = 1, count do
    os.thread(spark, x, y, color, 0.5)
  end
end

--- A ring and sparks.
---@param x number
---@param y number
---@param color integer
---@param strength number 1 for an invader
function effects.burst(x, y, color, strength)
  os.thread(ring, x, y, strength)
  for _ = 1, math.ceil(SPARKS * strength ^ 2) do
    os.thread(spark, x, y, color, strength)
  end
end

--- A burst that shakes the screen.
---@param x number
---@param y number
---@param color integer
function effects.explode(x, y, color)
  effects.burst(x, y, color, 2.5)
  effects.burst(x, y, style.RED, 1.5)
  camera.new({ layers = SHAKEN_LAYERS }):shake(SHAKE_PIXELS, SHAKE_FRAMES)
  snd.play("blast")
end

--- Scores points, and shows them.
---@param x number
---@param y number
---@param points integer
function effects.award(x, y, points)
  os.post("points", points)
  os.thread(function()
    for age in timer.over(AWARD_FRAMES, ease.out_quad) do
      ui.label("+" .. points, x, y + AWARD_RISE * (1 - age), style.GOLD, "center")
    end
  end)
end

return effects
