-- The strip along the bottom: the count, a meter, and the controls.

local INK, DIM, MIST, WHITE, GOLD = 0x10142B, 0x39406B, 0xA9BCDC, 0xF6F7EE, 0xF5B335
local CONTROLS = "{up} More  {down} Fewer  {b} Reset"
local LAYER = 1
local HEIGHT, MARGIN = 28, 8
local NOTCH_WIDTH, NOTCH_HEIGHT, NOTCH_PITCH = 7, 5, 9

local panel = { WIDTH = 448, TOP = 252 - HEIGHT }

--- A number with commas between its thousands.
---@param number integer
---@return string
local function grouped(number)
  if number < 1000 then
    return tostring(number)
  end
  return ("%s,%03d"):format(grouped(number // 1000), number % 1000)
end

---@param count integer
---@param lit integer the notches of the meter that are lit
---@param notches integer
function panel.draw(count, lit, notches)
  local right = panel.WIDTH - MARGIN
  local label = grouped(count) .. (count == 1 and " process" or " processes")
  gfx.rect(0, panel.TOP, panel.WIDTH, HEIGHT, INK, { layer = LAYER })
  gfx.text(label, MARGIN, panel.TOP + 6, WHITE, { scale = 2, layer = LAYER })
  gfx.text(CONTROLS, right, panel.TOP + 15, MIST, { align = "right", markup = true, layer = LAYER })
  for notch = 1, notches do
    local x = right - NOTCH_WIDTH - (notches - notch) * NOTCH_PITCH
    gfx.rect(x, panel.TOP + 6, NOTCH_WIDTH, NOTCH_HEIGHT, notch <= lit and GOLD or DIM, { layer = LAYER })
  end
end

return panel
