-- A ship's gun, and its shots.

local effects = require("effects")
local field = require("field")
local style = require("style")

---@class Shot: Point
---@field player Player
---@field spent boolean? set by the foe that it hits, so that it hits only one

-- The angle of each shot in a volley, at each level of power.
local VOLLEYS = {
  { -0.015, 0.015 },
  { -0.07, 0, 0.07 },
  { -0.16, -0.02, 0.02, 0.16 },
  { -0.26, -0.11, -0.02, 0.02, 0.11, 0.26 },
}
local FOCUSED_SPREAD = 0.35
local SPEED, MUZZLE, BARREL_GAP = 9, 10, 3

local gun = { RELOAD_FRAMES = 6 }

---@param shot Shot
---@param angle number
local function fly(shot, angle)
  gfx.layer(style.PLAY_LAYER)
  local spr = gfx.sprite("fx/shot", shot.player.number)
  local vx, vy = SPEED * math.cos(angle), SPEED * math.sin(angle)
  while field.holds(shot, 0) do
    if shot.spent or field.is_wall(shot.x, shot.y) then
      return effects.sparks(shot, 2, 2)
    end
    shot.x, shot.y = shot.x + vx, shot.y + vy
    gfx.draw(spr, shot.x, shot.y, angle)
    os.write("shot", shot)
  end
end

---@param ship Ship
---@param is_focused boolean
function gun.fire(ship, is_focused)
  local volley = VOLLEYS[ship.player.power]
  for i, angle in ipairs(volley) do
    local shot = { x = ship.x + MUZZLE, y = ship.y + BARREL_GAP * (i - (#volley + 1) / 2), player = ship.player }
    os.thread(fly, shot, is_focused and angle * FOCUSED_SPREAD or angle)
  end
  effects.sound("shot", ship)
end

return gun
