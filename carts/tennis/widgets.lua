-- What the scenes share: text, shade, and how menus look.

local court = require("court")
local style = require("style")

local ui = {
  MENU = {
    y = 132,
    color = style.LIME,
    dim = style.MIST,
    shadow = style.INK,
    cursor = "ball",
    move_sound = "move",
    choose_sound = "choose",
  },
}

--- Draws marked-up text over its shadow.
---@param text string
---@param x number
---@param y number
---@param color integer
---@param align "left"|"center"|"right"
---@param scale integer?
function ui.label(text, x, y, color, align, scale)
  local options = { align = align, scale = scale, markup = true, shadow = style.INK, layer = style.TEXT_LAYER }
  gfx.text(text, x, y, color, options)
end

--- A label in the middle of the screen.
---@param text string
---@param y number
---@param color integer
---@param scale integer
function ui.text(text, y, color, scale)
  ui.label(text, court.NET_X, y, color, "center", scale)
end

--- Darkens the game, so that text stands out from it.
---@param alpha number
function ui.shade(alpha)
  gfx.rect(0, 0, court.WIDTH, court.HEIGHT, style.INK, { alpha = alpha, layer = style.SHADE_LAYER })
end

return ui
