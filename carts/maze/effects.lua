-- Sparks, rising numbers and other things that only show.

local ease = require("ease")
local style = require("style")
local timer = require("timer")

local SPARK_FRAMES, SPARK_REACH = 22, 22
local AWARD_FRAMES, AWARD_RISE = 50, 14
local HOP_FRAMES, HOP_HEIGHT = 24, 9

local effects = {}

---@param x number
---@param y number
---@param color integer
local function spark(x, y, color)
  local angle, reach = math.random() * 2 * math.pi, SPARK_REACH * (0.4 + 0.6 * math.random())
  for t, frame in timer.over(SPARK_FRAMES, ease.out_quad) do
    local spr = gfx.sprite("spark", math.ceil(frame / SPARK_FRAMES * gfx.frames("spark")))
    local dx, dy = t * reach * math.cos(angle), t * reach * math.sin(angle)
    gfx.draw({ spr = spr, x = x + dx, y = y + dy, tint = color, layer = style.FOOD_LAYER })
  end
end

---@param x number
---@param y number
---@param color integer
---@param count integer
function effects.burst(x, y, color, count)
  for _ = 1, count do
    os.thread(spark, x, y, color)
  end
end

--- Scores some points, and shows them where they were won.
---@param points integer
---@param x number
---@param y number
function effects.award(points, x, y)
  os.post("points", points)
  os.thread(function()
    for t in timer.over(AWARD_FRAMES, ease.out_quad) do
      style.text(tostring(points), x, y - AWARD_RISE * (1 + t), style.WHITE)
    end
  end)
end

--- The hedgehog jumps for joy, for as long as the world lasts.
---@param x number
---@param y number
---@param scale integer?
function effects.cheer(x, y, scale)
  scale = scale or 1
  while true do
    effects.burst(x, y, style.GOLD, 8)
    for t in timer.over(HOP_FRAMES) do
      gfx.draw(gfx.animate("hedgehog", "down"), x, y - scale * HOP_HEIGHT * math.sin(t * math.pi), 0, scale)
    end
  end
end

return effects
