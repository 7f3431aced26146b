-- What the rooms share: the bars above and below, and buttons that repeat.

local menu = require("menu")
local style = require("style")

local MARGIN, HINT_GAP = 8, 12
local REPEAT_AFTER, REPEAT_EVERY = 16, 3

local ui = {}

--- Makes a function to call once a frame. It gives -1 or 1 when one of two buttons is pressed, and again and again
--- while it is held, and otherwise 0.
---@param less string
---@param more string
---@return fun(): integer
function ui.stepper(less, more)
  local held_for = 0
  return function()
    local pad = os.read1("controller")
    local direction = (pad[more] and 1 or 0) - (pad[less] and 1 or 0)
    held_for = (direction == 0 or pad.pressed[less] or pad.pressed[more]) and 0 or held_for + 1
    if direction == 0 or held_for > 0 and (held_for < REPEAT_AFTER or held_for % REPEAT_EVERY ~= 0) then
      return 0
    end
    snd.play("move")
    return direction
  end
end

--- Draws the bar at the bottom.
---@param hints string[] a button, what it does, and so on
function ui.hints(hints)
  local x, y, on_top = MARGIN, style.HEIGHT - style.BAR_HEIGHT, { layer = style.FRAME_LAYER }
  gfx.rect(0, y, style.WIDTH, style.BAR_HEIGHT, style.PANEL, on_top)
  for place = 1, #hints, 2 do
    local width = gfx.measure(hints[place]) + 5
    gfx.rect(x, y + 3, width, 12, style.EDGE, on_top)
    gfx.text(hints[place], x + 3, y + 6, style.WHITE, on_top)
    gfx.text(hints[place + 1], x + width + 4, y + 6, style.MIST, on_top)
    x = x + width + gfx.measure(hints[place + 1]) + HINT_GAP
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

--- A process that draws the bars, and ends the room on B or Start.
---@param name string
---@param hints string[]
function ui.frame(name, hints)
  while true do
    ui.bars(name, hints)
    os.write("done", menu.pressed("b", "start") or nil)
  end
end

return ui
