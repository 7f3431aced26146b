-- What the rooms share: the bars above and below, and buttons that repeat. A click on a hint in the lower bar writes
-- its button to the key "hint", and then counts as a press.

local menu = require("menu")
local style = require("style")

local MARGIN, HINT_PADDING, HINT_GAP = 8, 4, 4
local REPEAT_AFTER, REPEAT_EVERY = 16, 3

local ui = {}

--- Whether a button has just gone down, or its hint has been clicked.
---@param button everett.Button
---@return boolean
function ui.pressed(button)
  return menu.pressed(button) or os.read1("hint") == button
end

--- Whether the pointer is between the bars.
---@param mouse everett.Mouse
---@return boolean
function ui.is_in_room(mouse)
  return mouse.y >= style.BAR_HEIGHT and mouse.y < style.HEIGHT - style.BAR_HEIGHT
end

--- Makes a function to call once a frame. It gives -1 or 1 when one of two buttons is pressed, and again and again
--- while it is held, and otherwise 0.
---@param less string
---@param more string
---@return fun(): integer
function ui.stepper(less, more)
  local held_for = 0
  return function()
    local pad, hint = os.read1("controller"), os.read1("hint")
    local direction = ((pad[more] or hint == more) and 1 or 0) - ((pad[less] or hint == less) and 1 or 0)
    held_for = (direction == 0 or pad.pressed[less] or pad.pressed[more]) and 0 or held_for + 1
    if direction == 0 or held_for > 0 and (held_for < REPEAT_AFTER or held_for % REPEAT_EVERY ~= 0) then
      return 0
    end
    snd.play("move")
    return direction
  end
end

--- Draws the bar at the bottom.
---@param hints string[] marked-up texts. One that starts with a button's picture and a space can be clicked
function ui.hints(hints)
  local x, y = MARGIN - HINT_PADDING, style.HEIGHT - style.BAR_HEIGHT
  local on_top, lettering = { layer = style.FRAME_LAYER }, { markup = true, layer = style.FRAME_LAYER }
  gfx.rect(0, y, style.WIDTH, style.BAR_HEIGHT, style.PANEL, on_top)
  for _, hint in ipairs(hints) do
    local width, button = gfx.measure(hint, lettering) + 2 * HINT_PADDING, hint:match("^{(%l+)} ")
    if button then
      gfx.rect(x, y + 2, width, style.BAR_HEIGHT - 4, style.EDGE, on_top)
      os.post("hint", menu.clicked(x, y, width, style.BAR_HEIGHT) and button or nil)
    end
    gfx.text(hint, x + HINT_PADDING, y + 5, button and style.WHITE or style.MIST, lettering)
    x = x + width + HINT_GAP
  end
end

--- Draws a room's bars, with what was written to "status".
---@param name string
---@param hints string[]
function ui.bars(name, hints)
  local on_top = { layer = style.FRAME_LAYER }
  gfx.rect(0, 0, style.WIDTH, style.BAR_HEIGHT, style.PANEL, on_top)
  gfx.text(name, MARGIN, 6, style.GOLD, on_top)
  gfx.text(os.read1("status", ""), style.WIDTH - MARGIN, 6, style.WHITE, { align = "right", layer = style.FRAME_LAYER })
  ui.hints(hints)
end

--- A process that draws the bars, and ends the room when the player goes back.
---@param name string
---@param hints string[]
function ui.frame(name, hints)
  while true do
    ui.bars(name, hints)
    os.write("done", ui.pressed("b") or menu.pressed("start") or os.read1("mouse").pressed.right or nil)
  end
end

return ui
