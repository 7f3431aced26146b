-- `ui.list`, and the choices of a dialogue.

local drawing, widget = require("ui_parts.drawing"), require("ui_parts.widget")

local WIDTH, HEIGHT, GAP = drawing.WIDTH, drawing.HEIGHT, drawing.GAP
local clamp, lettering, line_step = drawing.clamp, drawing.lettering, drawing.line_step
local arrow, clipped, panel, rect = drawing.arrow, drawing.clipped, drawing.panel, drawing.rect
local is_cancelled, play, points_at = widget.is_cancelled, widget.play, widget.points_at

--- The height of a row that is easy to tap, and the pixels that a finger may slip and still tap.
local FINGER <const>, SLOP <const> = 20, 4
local BAR_WIDTH <const> = 3
local RIGHT_ARROW = { "#..", "##.", "###", "##.", "#.." }
local OPTIONS = { x = false, y = false, w = false, lines = 8, title = false, chosen = 1, cancel = true, idle = false }

--- The list's panel is placed by the fields `x` and `y` of the result, which also has its `w`, `h` and `chosen` row.
---@param rows string[]
---@param look table
---@param settings { w: number|false, lines: integer, title: string|false, chosen: integer }
---@return table
local function new_list(rows, look, settings)
  if type(rows) ~= "table" or #rows == 0 then error("a list needs at least one row") end
  local options, line, padding = lettering(look), line_step(look), look.padding
  local step = math.max(line, look.row_height or widget.read_mouse() and FINGER or 0)
  local heading, indent = settings.title and line + GAP or 0, 7 * look.scale
  local text_drop = (step - line) // 2 + GAP * look.scale
  local shown = clamp((HEIGHT - 2 * padding - heading) // step, 1, math.min(settings.lines, #rows))
  local view, range = shown * step, (#rows - shown) * step
  local beside = 2 * padding + indent + (range > 0 and BAR_WIDTH + 2 * GAP or 0)
  local list = { w = settings.w, h = view + heading + 2 * padding - GAP, chosen = clamp(settings.chosen, 1, #rows) }
  if not list.w then
    local widest = settings.title and gfx.measure(settings.title, options) - indent or 0
    for _, row in ipairs(rows) do widest = math.max(widest, (gfx.measure(row, options))) end
    list.w = math.min(widest + beside + GAP, WIDTH)
  end
  local cursor = gfx.new_sprite(RIGHT_ARROW)
  local target = clamp((list.chosen - 1) * step - (view - step) // 2, 0, range)
  local scroll, grip = target, nil

  --- The top of the rows, and the left of the scroll bar.
  local function places()
    return list.y + padding + heading - GAP // 2, list.x + list.w - padding - BAR_WIDTH
  end

  function list.draw()
    local left, top, bar = list.x + padding, places()
    panel(look, list.x, list.y, list.w, list.h)
    if settings.title then gfx.text(settings.title, left, list.y + padding, look.accent, options) end
    local offset, width = math.floor(scroll + 0.5), list.w - beside + indent
    clipped(look, left - GAP, top, width + 2 * GAP, view, function()
      for row = offset // step + 1, math.min(#rows, (offset + view - 1) // step + 1) do
        local y, is_chosen = top + (row - 1) * step - offset, row == list.chosen
        if is_chosen then
          rect(look, left - GAP, y, width + 2 * GAP, step, look.accent, 0.15)
          arrow(look, cursor, left + look.scale, y + (step - 1) // 2)
        end
        gfx.text(rows[row], left + indent, y + text_drop, is_chosen and look.accent or look.color, options)
      end
    end)
    if range > 0 then
      local thumb = math.max(2 * BAR_WIDTH, view * shown // #rows)
      rect(look, bar, top, BAR_WIDTH, view, look.color, 0.2)
      rect(look, bar, top + (view - thumb) * scroll / range, BAR_WIDTH, thumb, look.color)
    end
  end

  --- A row is chosen when the button comes up, since until then the pointer may be dragging the list.
  ---@param input UiInput
  ---@param mouse table
  ---@return boolean is_clicked
  local function point(input, mouse)
    local top, bar = places()
    local is_inside = points_at(input, list.x, top, list.w, view)
    target = clamp(target - mouse.wheel * step, 0, range)
    if mouse.pressed.left and is_inside then
      grip = { y = input.y, scroll = scroll, is_bar = range > 0 and input.x >= bar - GAP }
    end
    if grip and input.y then
      grip.is_drag = grip.is_drag or grip.is_bar or range > 0 and math.abs(input.y - grip.y) > SLOP
      if grip.is_drag then
        target = clamp(grip.is_bar and range * (input.y - top) / view or grip.scroll + grip.y - input.y, 0, range)
        scroll = target
      end
    end
    local is_dragged = grip and grip.is_drag
    if is_inside and not is_dragged and (input.moved or grip or mouse.wheel ~= 0) then
      list.chosen = clamp(math.floor((input.y - top + target) / step) + 1, 1, #rows)
    elseif is_dragged or mouse.wheel ~= 0 then
      local first = math.ceil(target / step) + 1
      list.chosen = clamp(list.chosen, first, math.floor((target + view) / step))
    end
    local is_clicked = grip ~= nil and not mouse.left and not is_dragged and is_inside
    if not mouse.left then grip = nil end
    return is_clicked
  end

  ---@param input UiInput
  ---@return (integer|false)?
  function list.update(input)
    local before, pressed = list.chosen, input.pressed
    local pages = range > 0 and input.dx or 0
    if input.dy ~= 0 or pages ~= 0 then
      -- A fresh press goes round the ends, and a held one stops there.
      local row = before + input.dy + pages * shown
      list.chosen = (pressed.up or pressed.down) and (row - 1) % #rows + 1 or clamp(row, 1, #rows)
      target = clamp(target, list.chosen * step - view, (list.chosen - 1) * step)
    end
    local is_clicked = input.mouse and point(input, input.mouse)
    scroll = math.abs(target - scroll) < 1 and target or scroll + (target - scroll) / 2
    if list.chosen ~= before then play(look.move_sound) end
    if pressed.a or pressed.start or is_clicked then
      play(look.choose_sound)
      return list.chosen
    end
    local is_dismissed = input.mouse and input.mouse.pressed.left
      and not points_at(input, list.x, list.y, list.w, list.h)
    if look.cancel and (is_cancelled(input) or is_dismissed) then return false end
    return nil
  end
  return list
end

---@param rows string[]
---@param look table
---@return integer? row nil if it was cancelled or left idle
---@return "idle"? reason
local function show(rows, look)
  local list, is_idle = new_list(rows, look, look), false
  list.x, list.y = look.x or (WIDTH - list.w) // 2, look.y or (HEIGHT - list.h) // 2
  local function update(input)
    is_idle = look.idle and input.idle_frames >= look.idle
    return not is_idle and list.update(input)
  end
  local row = widget.run(look, list.draw, update, function() return list.chosen end)
  if is_idle then return nil, "idle" end
  return row
end

return { OPTIONS = OPTIONS, new = new_list, show = show }
