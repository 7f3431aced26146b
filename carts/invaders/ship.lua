-- One life of the ship. Whoever flies it is a function that returns a pad.

local bullets = require("bullets")
local collide = require("collide")
local ease = require("ease")
local effects = require("effects")
local style = require("style")

local MARGIN = 14
local HALF_HEIGHT = 6
local RAM_REACH = 12
local RELOAD_FRAMES, RECOIL_FRAMES = 15, 4
local SAFE_FRAMES, BLINK_FRAMES = 90, 4

local ship = { Y = style.GROUND_Y - 7, HALF_WIDTH = 8, SPEED = 2.4 }

---@param x number
---@return boolean
local function is_hit(x)
  return collide.first({ x = x, y = ship.Y, w = 2 * RAM_REACH, h = 2 * RAM_REACH }, os.read("invader")) ~= nil
    or bullets.take("bomb", x, ship.Y, ship.HALF_WIDTH, HALF_HEIGHT)
end

---@param theme Theme
---@param read_pad fun(): { dx: integer, a: boolean }
function ship.run(theme, read_pad)
  local x, speed, age, reload = style.MIDDLE, 0, 0, 0
  while age < SAFE_FRAMES or os.read1("over") or not is_hit(x) do
    local pad = read_pad()
    speed = ease.lerp(speed, pad.dx * ship.SPEED, theme.grip)
    x = ease.clamp(x + speed, MARGIN, style.WIDTH - MARGIN)
    age, reload = age + 1, math.max(0, reload - 1)
    if pad.a and reload == 0 then
      reload = RELOAD_FRAMES
      os.thread(bullets.shot, x, ship.Y - HALF_HEIGHT)
      snd.play("shot", { pan = x / style.MIDDLE - 1 })
    end
    local recoil = reload > RELOAD_FRAMES - RECOIL_FRAMES and 1 or 0
    local is_blinking = age < SAFE_FRAMES and age // BLINK_FRAMES % 2 == 1
    gfx.draw({ spr = theme.ship, x = x, y = ship.Y + recoil, flash = is_blinking and style.SLATE or 0 })
    os.write("ship", { x = x, speed = speed, grip = theme.grip })
  end
  effects.explode(x, ship.Y, style.GOLD)
  os.rumble(1, 20)
  os.exit("ship lost", true)
end

return ship
