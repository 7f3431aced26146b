-- The screen, its layers and the colours of text.

local style = {
  WIDTH = 448,
  HEIGHT = 252,
  MIDDLE = 224,

  GROUND_LAYER = 0,
  FOOD_LAYER = 1,
  WALK_LAYER = 2,
  AIR_LAYER = 3,
  TEXT_LAYER = 6,

  INK = 0x171226,
  WHITE = 0xFFF8EA,
  MIST = 0xA69CC4,
  GOLD = 0xFFC23C,
  PINK = 0xFF8478,
}

--- Draws marked-up text over its shadow, centred unless `align` says otherwise.
---@param text string
---@param x number
---@param y number
---@param color integer
---@param scale integer?
---@param align string?
function style.text(text, x, y, color, scale, align)
  gfx.text(text, x, y, color, {
    align = align or "center", scale = scale, markup = true, shadow = style.INK, layer = style.TEXT_LAYER,
  })
end

return style
