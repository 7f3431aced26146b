-- The gate of the dungeon, which stands behind every screen but the dungeon itself.

local particles = require("particles")
local style = require("style")

local TORCHES, TORCH_Y = { 104, 344 }, 118
local HERO_X, HERO_Y, MOTH_X, MOTH_Y = 72, 188, 384, 170
local DARKS = { night = 0x343068, won = 0xC8A898, lost = 0x303868 }

--- The process.
---@param mood "night"|"won"|"lost"
return function(mood)
  local light = gfx.canvas(style.WIDTH // 2, style.HEIGHT // 2)
  local torches = mood == "lost" and {} or TORCHES
  local function add_lamps()
    for _, x in ipairs(torches) do
      style.glow(x / 2, TORCH_Y / 2, 76, 0xFFB060)
    end
    style.glow(HERO_X / 2 + 10, HERO_Y / 2, 56, mood == "lost" and 0x203050 or 0xE0B880)
    style.glow(MOTH_X / 2 + 8, MOTH_Y / 2 + 10, 44, 0x60A0C0)
  end
  for _, x in ipairs(torches) do
    particles.stream({ x = x, y = TORCH_Y - 14 }, 0.15, {
      angle = { -2, -1.2 },
      speed = { 0.3, 0.9 },
      radius = 6,
      life = { 30, 70 },
      colors = { 0xFFE070, 0xFF9C30, 0xA03820 },
      layer = style.GLOW_LAYER,
    })
  end

  while true do
    gfx.draw("gate", style.MIDDLE, style.HEIGHT / 2)
    if mood ~= "lost" then
      gfx.draw("shadow", HERO_X, HERO_Y + 41, 0, 3, 1.5)
      gfx.draw(gfx.animate("portrait/hero"), HERO_X, HERO_Y)
    end
    gfx.draw("portrait/moth", MOTH_X, MOTH_Y + 4 * math.sin(os.frame() / 24))
    light:clear(DARKS[mood])
    light:draw(add_lamps)
    gfx.draw({ spr = light, x = style.MIDDLE, y = style.HEIGHT / 2, sx = 2, blend = "multiply" })
    for _, x in ipairs(torches) do
      gfx.draw(gfx.animate("blaze", os.clock() + x / 7), x, TORCH_Y - 17)
      style.glow(x, TORCH_Y - 10, 48, 0x703410)
    end
    if mood ~= "lost" then
      style.glow(HERO_X + 28, HERO_Y + 23, 36, 0x604018)
    end
    os.wait(1)
  end
end
