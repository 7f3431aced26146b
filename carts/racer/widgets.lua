-- Lettering, slanted plates, and a menu of them that works by pad, mouse and touch.

local menu = require("menu")
local style = require("style")

local SLANT, ROW_HEIGHT, ROW_STEP, ROW_WIDTH = 0.2, 19, 22, 132
local HINT_HEIGHT = 16

local widgets = {}

---@param frames integer?
---@return string
function widgets.time(frames)
  if not frames then
    return "-:--.--"
  end
  return ("%d:%02d.%02d"):format(frames // 3600, frames // 60 % 60, frames % 60 * 100 // 60)
end

---@param text string
---@param x number
---@param y number
---@param color integer
---@param align string?
function widgets.bold(text, x, y, color, align)
  gfx.text(text, x, y, color, { font = "bold", align = align })
end

---@param text string
---@param x number
---@param y number
---@param color integer
---@param align string?
function widgets.big(text, x, y, color, align)
  gfx.text(text, x, y, color, { font = "big", align = align })
end

---@param text string which may have the pictures of buttons
---@param x number
---@param y number
---@param color integer
---@param align string?
function widgets.small(text, x, y, color, align)
  gfx.text(text, x, y, color, { markup = true, shadow = style.INK, align = align })
end

---@param x number
---@param y number
---@param w number
---@param h number
---@param color integer?
function widgets.plate(x, y, w, h, color)
  local lean = h * SLANT / 2
  local corners = { x + lean, y, x + w + lean, y, x + w - lean, y + h, x - lean, y + h }
  gfx.polygon(corners, color or style.INK, { alpha = color and 1 or 0.75 })
end

--- A line along the bottom of the screen.
---@param text string
function widgets.hint(text)
  gfx.rect(0, style.HEIGHT - HINT_HEIGHT, style.WIDTH, HINT_HEIGHT, style.INK, { alpha = 0.8 })
  widgets.small(text, style.MIDDLE, style.HEIGHT - HINT_HEIGHT + 4, style.WHITE, "center")
end

---@class Choices
---@field [integer] string
---@field x number
---@field y number
---@field row integer? the one that is chosen at first
---@field back integer? the row that the bottom button stands for
---@field idle integer? the frames after which it gives up
---@field draw fun(row: integer)? draws the rest of the screen

---@param choices Choices
---@param chosen integer
local function draw_choices(choices, chosen)
  if choices.draw then
    choices.draw(chosen)
  end
  for row, text in ipairs(choices) do
    local x, y = choices.x + (row == chosen and 6 or 0), choices.y + (row - 1) * ROW_STEP
    widgets.plate(x, y, ROW_WIDTH, ROW_HEIGHT, row == chosen and style.RED or nil)
    if row == chosen then
      widgets.plate(x - 6, y, 4, ROW_HEIGHT, style.GOLD)
    end
    widgets.bold(text, x + 9, y + 3, row == chosen and style.WHITE or style.MIST)
  end
end

---@param choices Choices
---@param mouse table
---@return integer?
local function row_under(choices, mouse)
  local row = (mouse.y - choices.y) // ROW_STEP + 1
  return mouse.x >= choices.x and mouse.x < choices.x + ROW_WIDTH + 6 and choices[row] and row or nil
end

--- Blocks until a row is chosen. It is `menu.choose` with plates in place of plain text.
---@param choices Choices
---@return integer? row nil if it was left idle
function widgets.choose(choices)
  local chosen, idle, mouse = choices.row or 1, 0, os.read1("mouse")
  gfx.layer(style.MENU_LAYER)
  draw_choices(choices, chosen)
  while idle ~= choices.idle do
    os.write()
    local before, last = chosen, mouse
    mouse = os.read1("mouse")
    local is_pointing = mouse.x ~= last.x or mouse.y ~= last.y or mouse.pressed.left
    local pointed = is_pointing and row_under(choices, mouse)
    local step = (menu.pressed("down") and 1 or 0) - (menu.pressed("up") and 1 or 0)
    chosen = ((pointed or chosen) - 1 + step) % #choices + 1
    draw_choices(choices, chosen)
    local answer = (menu.confirmed() or pointed and mouse.pressed.left) and chosen or menu.pressed("b") and choices.back
    if answer then
      snd.play("choose")
      return answer
    elseif chosen ~= before then
      snd.play("move")
    end
    idle = (is_pointing or menu.pressed()) and 0 or idle + 1
  end
  return nil
end

return widgets
