-- The foes' bullets, and the patterns that they come in.

local effects = require("effects")
local field = require("field")
local style = require("style")

---@class Bullet: Point
---@field vx number
---@field vy number

---@alias BulletArt "fx/orb"|"fx/needle"|"fx/plasma"

local MARGIN = 8

--- Each flight sets `speed` from its difficulty.
local bullets = { RADIUS = 2.5, speed = 1 }

---@param art BulletArt
---@param x number
---@param y number
---@param angle number
---@param speed number
local function fly(art, x, y, angle, speed)
  gfx.layer(style.BULLET_LAYER)
  local bullet = { x = x, y = y, vx = speed * math.cos(angle), vy = speed * math.sin(angle) }
  local turn = art == "fx/needle" and angle or 0
  local phase = os.pid() / 60 -- if all bullets pulsed together, the screen would flicker
  while field.holds(bullet, MARGIN) do
    if effects.shock_at(bullet) or field.is_wall(bullet.x, bullet.y) then
      return effects.sparks(bullet, 2, 2)
    end
    bullet.x, bullet.y = bullet.x + bullet.vx, bullet.y + bullet.vy
    gfx.draw(gfx.animate(art, os.clock() + phase), bullet.x, bullet.y, turn)
    os.write("bullet", bullet)
  end
end

--- Fires one bullet. It starts at a foe's rim, so that a pattern does not hide its maker.
---@param art BulletArt
---@param from Point|Foe
---@param angle number
---@param speed number
function bullets.fire(art, from, angle, speed)
  local rim = from.r or 0
  os.thread(fly, art, from.x + rim * math.cos(angle), from.y + rim * math.sin(angle), angle, speed * bullets.speed)
end

--- Fires bullets to both sides of an angle, `gap` radians apart.
---@param art BulletArt
---@param from Point
---@param angle number
---@param speed number
---@param count integer
---@param gap number
function bullets.fan(art, from, angle, speed, count, gap)
  for i = 1, count do
    bullets.fire(art, from, angle + (i - (count + 1) / 2) * gap, speed)
  end
end

--- Fires bullets all round.
---@param art BulletArt
---@param from Point
---@param angle number
---@param speed number
---@param count integer
function bullets.ring(art, from, angle, speed, count)
  bullets.fan(art, from, angle, speed, count, 2 * math.pi / count)
end

--- Fires a ring of petals, with a gap as wide as a petal between each two.
---@param art BulletArt
---@param from Point
---@param angle number
---@param speed number
---@param petals integer
---@param each integer bullets in a petal
function bullets.flower(art, from, angle, speed, petals, each)
  for petal = 1, petals do
    for i = 1, each do
      local side = 2 * (i - 1) / (each - 1) - 1
      local turns = (petal + side / 4) / petals
      bullets.fire(art, from, angle + 2 * math.pi * turns, speed * (1 - side * side / 8))
    end
  end
end

return bullets
