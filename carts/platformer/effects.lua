-- Things that are only for show. Each is a short process.

local ease = require("ease")
local style = require("style")
local timer = require("timer")

local MOTE_FRAMES, MOTE_REACH, MOTE_REACH_EACH, MOTE_LIFT = 20, 6, 2, 5
local NUMBER_FRAMES, NUMBER_LIFT = 36, 28
local TUMBLE_SPEED, TUMBLE_GRAVITY, TUMBLE_SPIN = 3.5, 0.22, 0.14

local effects = {}

---@param art string
---@param x number
---@param y number
---@param dx number
---@param dy number
local function mote(art, x, y, dx, dy)
  local frames = gfx.frames(art)
  for t in timer.over(MOTE_FRAMES) do
    local way = ease.out_quad(t)
    gfx.draw(gfx.sprite(art, math.ceil(t * frames)), x + dx * way, y + dy * way - MOTE_LIFT * t)
  end
end

--- Sends out a ring of motes. The more there are, the farther they fly.
---@param art string
---@param from Point
---@param count integer
function effects.burst(art, from, count)
  local reach = MOTE_REACH + MOTE_REACH_EACH * count
  for i = 1, count do
    local angle = 2 * math.pi * i / count
    os.thread(mote, art, from.x, from.y, reach * math.cos(angle), reach * math.sin(angle))
  end
end

--- Blocks while a number floats up.
---@param number integer
---@param x number
---@param y number
function effects.number(number, x, y)
  for t in timer.over(NUMBER_FRAMES, ease.out_quad) do
    gfx.text(tostring(number), x, y - NUMBER_LIFT * t, style.WHITE, { align = "center", shadow = style.INK })
  end
end

--- Blocks while a sprite spins off the bottom of the screen.
---@param thing { spr: integer, x: number, y: number }
function effects.tumble(thing)
  local y, dy, angle = thing.y, -TUMBLE_SPEED, 0
  while y < style.HEIGHT + style.TILE do
    y, dy, angle = y + dy, dy + TUMBLE_GRAVITY, angle + TUMBLE_SPIN
    gfx.draw(thing.spr, thing.x, y, angle)
    os.write()
  end
end

return effects
