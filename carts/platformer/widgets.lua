-- Text, panels and the look of menus.

local style = require("style")

local PANEL = { alpha = 0.8, layer = style.TEXT_LAYER }
local BORDER = { outline = true, layer = style.TEXT_LAYER }

local ui = { CONTROLS = "{left}{right} Run    {a} Jump or swim    {down} Dive    {start} Pause" }

--- Marked-up text in the middle of the screen.
---@param text string
---@param y number
---@param color integer
---@param scale integer?
function ui.text(text, y, color, scale)
  local options = { align = "center", scale = scale, markup = true, shadow = style.INK, layer = style.TEXT_LAYER }
  gfx.text(text, style.MIDDLE, y, color, options)
end

--- A dark box in the middle of the screen, for text to stand out from.
---@param y number
---@param width number
---@param height number
function ui.panel(y, width, height)
  local x = style.MIDDLE - width / 2
  gfx.rect(x, y, width, height, style.INK, PANEL)
  gfx.rect(x + 2, y + 2, width - 4, height - 4, style.MIST, BORDER)
end

--- Adds the game's look to the options of a menu.
---@param options table
---@return table
function ui.menu_options(options)
  options.color, options.dim, options.shadow = style.GOLD, style.MIST, style.INK
  options.cursor, options.move_sound, options.choose_sound = "ember", "move", "choose"
  return options
end

return ui
