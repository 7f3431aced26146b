-- A paddle goes where its player steers it, and recoils when it returns the ball.

local court = require("court")
local ease = require("ease")
local effects = require("effects")
local style = require("style")

local WIDTH, HEIGHT = gfx.size("paddle")
local HIGHEST, LOWEST = court.TOP + HEIGHT / 2, court.BOTTOM - HEIGHT / 2
local LEAN = 0.025 -- radians for each pixel a frame of speed
local LEAN_EASING = 0.3
local RECOIL_FRAMES = 10
local RECOIL_DISTANCE = 4

local paddle = { HALF_WIDTH = WIDTH / 2, HALF_HEIGHT = HEIGHT / 2 }

---@param side Side
---@param player Player
function paddle.run(side, player)
  local sprite = gfx.sprite("paddle", side.number)
  local y, angle, recoil = court.MIDDLE_Y, 0, 0
  gfx.layer(style.PLAY_LAYER)
  while true do
    local previous_y = y
    y = ease.clamp(y + player(side, y), HIGHEST, LOWEST)
    angle = ease.lerp(angle, (y - previous_y) * LEAN * side.facing, LEAN_EASING)
    recoil = os.read1("hit") == side and 1 or ease.approach(recoil, 0, 1 / RECOIL_FRAMES)

    local x = side.x - side.facing * recoil * RECOIL_DISTANCE
    local flash = ease.mix(0, style.WHITE, recoil)
    effects.shadow(sprite, x, y, angle)
    os.write(side.paddle, y, "gfx", { spr = sprite, x = x, y = y, angle = angle, flash = flash })
  end
end

return paddle
