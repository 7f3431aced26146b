-- A saucer crosses now and then, for a bonus.

local bullets = require("bullets")
local effects = require("effects")
local style = require("style")

local Y, SPEED = 26, 1.3
local HALF_WIDTH, HALF_HEIGHT = 13, 7
local BLINK_FRAMES = 8
local POINTS = 150

local function cross()
  local direction = math.random(2) == 1 and 1 or -1
  local reach = direction * (style.MIDDLE + HALF_WIDTH)
  for x = style.MIDDLE - reach, style.MIDDLE + reach, direction * SPEED do
    if bullets.take("shot", x, Y, HALF_WIDTH, HALF_HEIGHT) then
      effects.burst(x, Y, style.GOLD, 1.5)
      effects.award(x, Y, POINTS)
      snd.play("bonus")
      return
    end
    os.write("gfx", { spr = gfx.sprite("saucer", 1 + os.frame() // BLINK_FRAMES % 2), x = x, y = Y })
  end
end

return function()
  while true do
    os.wait(math.random(360, 720))
    cross()
  end
end
