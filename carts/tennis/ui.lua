-- Text and menus, shared by the scenes.

local court = require("court")
local style = require("style")

local ROW_HEIGHT = 24
local CURSOR_X = court.NET_X - 78
local CURSOR_SPIN = 0.12

local ui = {}

--- Whether anyone has just pressed a button.
---@param button string
---@return boolean
function ui.pressed(button)
  for _, pad in ipairs(os.read("controller")) do
    if pad.pressed[button] then
      return true
    end
  end
  return false
end

---@return boolean
function ui.confirmed()
  return ui.pressed("start") or ui.pressed("a")
end

--- Draws a line of text, centred on the screen, over its shadow.
---@param text string
---@param y number
---@param color integer
---@param scale integer
function ui.text(text, y, color, scale)
  local options = { align = "center", scale = scale, layer = style.TEXT_LAYER }
  gfx.text(text, court.NET_X + scale, y + scale, style.INK, options)
  gfx.text(text, court.NET_X, y, color, options)
end

--- Darkens the game, so that text stands out from it.
---@param alpha number
function ui.shade(alpha)
  gfx.rect(0, 0, court.WIDTH, court.HEIGHT, style.INK, { alpha = alpha, layer = style.SHADE_LAYER })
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
    if step ~= 0 then
      snd.play("move")
    end
    for row, label in ipairs(rows) do
      ui.text(label, top + (row - 1) * ROW_HEIGHT, row == chosen and style.LIME or style.MIST, 2)
    end
    local cursor_y = top + (chosen - 1) * ROW_HEIGHT + 7
    gfx.draw({ spr = "ball", x = CURSOR_X, y = cursor_y, angle = os.frame() * CURSOR_SPIN, layer = style.TEXT_LAYER })
    if ui.confirmed() then
      snd.play("choose")
      return chosen
    end
    os.wait(1)
  end
end

return ui
