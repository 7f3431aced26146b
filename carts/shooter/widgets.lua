-- Lettering and shades, shared by the scenes.

local style = require("style")

local CENTER = style.WIDTH / 2

local ui = { CONTROLS = "{dpad} Fly   {a} Fire   {b} Bomb   {x} Slow and focus   {start} Pause" }

--- Draws a centred line of small, marked-up text.
---@param text string
---@param y number
---@param color integer
function ui.text(text, y, color)
  gfx.text(text, CENTER, y, color, { align = "center", markup = true, shadow = style.INK, layer = style.TEXT_LAYER })
end

--- Draws a centred line in the cart's font, which has only capitals and digits.
---@param text string
---@param y number
---@param color integer
---@param scale integer?
function ui.heading(text, y, color, scale)
  gfx.text(text, CENTER, y, color, { align = "center", font = "heading", scale = scale, layer = style.TEXT_LAYER })
end

--- Darkens some rows of the screen.
---@param top number
---@param height number
---@param alpha number
function ui.shade(top, height, alpha)
  gfx.rect(0, top, style.WIDTH, height, style.INK, { alpha = alpha, layer = style.TEXT_LAYER })
end

--- Gives a menu's options the game's look.
---@param options everett.MenuOptions
---@return everett.MenuOptions
function ui.styled(options)
  options.font, options.scale, options.color, options.dim = "heading", 1, style.AMBER, style.MIST
  options.cursor, options.move_sound, options.choose_sound = "life", "move", "prize"
  return options
end

return ui
