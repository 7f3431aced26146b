-- The sizes, layers and colours that the whole game shares, and the look of its menus.

local ui = require("ui")

local style = {
  WIDTH = 448,
  HEIGHT = 252,
  MIDDLE = 224,
  TILE = 24,

  GROUND_LAYER = 0,
  THING_LAYER = 1, -- sorted by `z`
  LIGHT_LAYER = 2,
  GLOW_LAYER = 3, -- what the dark does not dim
  HUD_LAYER = 6,
  MENU_LAYER = 7,

  INK = 0x1B1226,
  WHITE = 0xFFF6E8,
  MIST = 0xB0A4C8,
  GOLD = 0xFFD458,
  RED = 0xFF5048,
}

ui.theme = {
  spr = "panel",
  padding = 9,
  color = style.WHITE,
  accent = style.GOLD,
  move_sound = "move",
  choose_sound = "choose",
  type_sound = "talk",
}

--- The pixel in the middle of a cell.
---@param place Place
---@return number x
---@return number y
function style.center(place)
  return (place.column + 0.5) * style.TILE, (place.row + 0.5) * style.TILE
end

--- Draws marked-up text with a shadow, centred unless it is told otherwise.
---@param text string
---@param x number
---@param y number
---@param color integer
---@param options table? more for `gfx.text`
function style.text(text, x, y, color, options)
  options = options or {}
  options.align, options.markup, options.shadow = options.align or "center", true, style.INK
  gfx.text(text, x, y, color, options)
end

--- Adds a soft round light.
---@param x number
---@param y number
---@param radius number
---@param color integer
---@param layer integer?
function style.glow(x, y, radius, color, layer)
  local flicker = 1 + 0.04 * math.sin(os.frame() / 5 + x) + 0.02 * math.sin(os.frame() / 2.3 + y)
  gfx.draw({ spr = "glow", x = x, y = y, sx = radius / 32 * flicker, tint = color, blend = "add", layer = layer })
end

--- Darkens all that is under the menus.
function style.dim()
  gfx.rect(0, 0, style.WIDTH, style.HEIGHT, style.INK, { alpha = 0.6, layer = style.MENU_LAYER })
end

return style
