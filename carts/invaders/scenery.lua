-- A theme's sky, and the stars, bubbles or embers that drift across it.

local style = require("style")

local MOTES = 20

---@param theme Theme
local function mote(theme)
  local x, y, nearness = math.random(style.WIDTH), math.random(style.GROUND_Y), 0.3 + 0.7 * math.random()
  while true do
    y = (y + theme.drift * nearness) % style.GROUND_Y
    local sway = 8 * theme.drift * math.sin(y / 12)
    os.write("gfx", { spr = theme.mote, x = x + sway, y = y, alpha = 0.7 * nearness })
  end
end

---@param theme Theme
return function(theme)
  gfx.layer(style.SKY_LAYER)
  for _ = 1, MOTES do
    os.thread(mote, theme)
  end
  while true do
    os.write("gfx", { spr = theme.sky, x = style.MIDDLE, y = style.HEIGHT // 2 })
  end
end
