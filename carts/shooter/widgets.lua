-- Lettering and shades, shared by the scenes.

local style = require("style")

local CENTER = style.WIDTH / 2

local ui = {}

--- Draws a centred line of small text.
---@param text string
---@param y number
---@param color integer
function ui.text(text, y, color)
  gfx.text(text, CENTER, y, color, { align = "center", shadow = style.INK, layer = style.TEXT_LAYER })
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

--- The cart's look, for the `menu` module.
---@param y number
---@param idle integer?
---@return table options
function ui.menu_options(y, idle)
  return {
    y = y,
    idle = idle,
    font = "heading",
    scale = 1,
    color = style.AMBER,
    dim = style.MIST,
    cursor = "life",
    move_sound = "move",
    choose_sound = "prize",
  }
end

return ui
