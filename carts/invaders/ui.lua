-- Text and menus, shared by the scenes.

local style = require("style")

local ROW_HEIGHT = 22
local CURSOR_GAP = 18
local CURSOR = 11173

local ui = {}

---@param button string
---@return boolean
function ui.pressed(button)
  return os.read1("controller").pressed[button]
end

---@return boolean
function ui.confirmed()
  return ui.pressed("start") or ui.pressed("a")
end

--- Draws text over its shadow.
---@param text string
---@param x number
---@param y number
---@param color integer
---@param align string?
---@param scale integer?
function ui.label(text, x, y, color, align, scale)
  scale = scale or 1
  local options = { align = align, scale = scale, layer = style.TEXT_LAYER }
  gfx.text(text, x + scale, y + scale, style.INK, options)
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

--- Shows a menu, and blocks until a row is chosen.
---@param rows string[]
---@param top number
---@return integer row
function ui.menu(rows, top)
  local chosen = 1
  while true do
    local step = (ui.pressed("down") and 1 or 0) - (ui.pressed("up") and 1 or 0)
    chosen = (chosen - 1 + step) % #rows + 1
    for row, label in ipairs(rows) do
      ui.text(label, top + (row - 1) * ROW_HEIGHT, row == chosen and style.GOLD or style.MIST, 2)
    end
    local reach = gfx.measure(rows[chosen], { scale = 2 }) / 2 + CURSOR_GAP + 2 * math.sin(os.frame() / 8)
    for side = -1, 1, 2 do
      local x, y = style.MIDDLE + side * reach, top + (chosen - 1) * ROW_HEIGHT + 7
      gfx.draw({ spr = gfx.invader(CURSOR), x = x, y = y, sx = 2, tint = style.GOLD, layer = style.TEXT_LAYER })
    end
    if ui.confirmed() then
      snd.play("choose")
      return chosen
    end
    os.write("sound", step ~= 0 and "move" or nil)
  end
end

return ui
