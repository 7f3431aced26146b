-- How each theme looks and feels. An invader's palette has its body, and then its eyes.

---@class Theme
---@field name string
---@field sky string
---@field ship integer
---@field mote integer what drifts past
---@field drift number how fast it falls
---@field colors integer[] of each row of invaders
---@field palettes integer[] the same, with eyes
---@field shield integer[] the colours of its top and of the rest
---@field bomb_speed number
---@field grip number how much of the ship's speed follows the pad in one frame

local EYES = 0xFFFFFF

local themes = {
  space = {
    name = "MOON BASE",
    sky = "sky/space",
    ship = gfx.sprite("ship", 1),
    mote = gfx.sprite("mote", 1),
    drift = 0.12,
    colors = { 0xFF5FA8, 0xB67BFF, 0x45C8FF, 0x5EE88A },
    shield = { 0x9CF5B4, 0x35B878 },
    bomb_speed = 1.7,
    grip = 0.6,
  },
  underwater = {
    name = "THE TRENCH",
    sky = "sky/underwater",
    ship = gfx.sprite("ship", 2),
    mote = gfx.sprite("mote", 2),
    drift = -0.5,
    colors = { 0xFF7A6B, 0xFFAA4A, 0xFF8FD0, 0x9BE85E },
    shield = { 0xFFB8B0, 0xE0607E },
    bomb_speed = 1.3,
    grip = 0.18,
  },
  volcano = {
    name = "MOUNT CINDER",
    sky = "sky/volcano",
    ship = gfx.sprite("ship", 3),
    mote = gfx.sprite("mote", 3),
    drift = -0.8,
    colors = { 0x5AD8F0, 0x62E0B0, 0xB8E04A, 0xFFB83D },
    shield = { 0xC8C4DC, 0x7C7798 },
    bomb_speed = 2.0,
    grip = 0.6,
  },
}

for _, theme in pairs(themes) do
  theme.palettes = {}
  for row, color in ipairs(theme.colors) do
    theme.palettes[row] = gfx.new_palette({ color, EYES })
  end
end

return themes --[[@as table<string, Theme>]]
