-- Text and menus, shared by the scenes.

local style = require("style")

local ui = { CONTROLS = "{left}{right} Move    {a} Fire    {start} Pause" }

--- Draws marked-up text over its shadow.
---@param text string
---@param x number
---@param y number
---@param color integer
---@param align string?
---@param scale integer?
function ui.label(text, x, y, color, align, scale)
  local options = { align = align, scale = scale, markup = true, shadow = style.INK, layer = style.TEXT_LAYER }
  gfx.text(text, x, y, color, options)
end

--- A label in the middle of the screen.
---@param text string
---@param y number
---@param color integer
---@param scale integer?
function ui.text(text, y, color, scale)
  ui.label(text, style.MIDDLE, y, color, "center", scale)
end

--- Darkens a band of the screen, so that text stands out from it.
---@param y number
---@param height number
function ui.band(y, height)
  gfx.rect(0, y, style.WIDTH, height, style.INK, { alpha = 0.75, layer = style.SHADE_LAYER })
end

--- Gives a menu's options the game's look.
---@param options everett.MenuOptions
---@return everett.MenuOptions
function ui.styled(options)
  options.color, options.dim, options.shadow = style.GOLD, style.MIST, style.INK
  options.move_sound, options.choose_sound = "move", "choose"
  return options
end

return ui
