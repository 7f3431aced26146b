-- `ui.say`.

local drawing, list, widget = require("ui_parts.drawing"), require("ui_parts.list"), require("ui_parts.widget")

local WIDTH, HEIGHT, GAP, BLINK_FRAMES = drawing.WIDTH, drawing.HEIGHT, drawing.GAP, drawing.BLINK_FRAMES
local arrow, lettering, line_step, panel = drawing.arrow, drawing.lettering, drawing.line_step, drawing.panel

local MARGIN <const>, TYPE_SOUND_FRAMES <const> = 8, 4
local DOWN_ARROW = { "#######", ".#####.", "..###..", "...#..." }
local OPTIONS = {
  x = false, y = false, w = WIDTH - 2 * MARGIN, lines = 3, name = false, portrait = false, choices = false,
  cancel = false,
}

--- Where the parts of a dialogue box are.
---@param look table
---@return table
local function dialogue_box(look)
  local box, padding = { w = look.w, step = line_step(look) }, look.padding
  local portrait_w, portrait_h = 0, 0
  if look.portrait then portrait_w, portrait_h = gfx.size(look.portrait) end
  box.h = math.max(look.lines * box.step - GAP * look.scale, portrait_h) + 2 * padding
  box.x, box.y = look.x or (WIDTH - box.w) // 2, look.y or HEIGHT - MARGIN - box.h
  box.text_x = box.x + padding + (look.portrait and portrait_w + padding or 0)
  box.arrow_x = box.x + box.w - padding - 3 * look.scale
  box.wrap = box.arrow_x - 5 * look.scale - box.text_x
  box.portrait = look.portrait and {
    spr = look.portrait, x = box.x + padding + portrait_w // 2, y = box.y + box.h // 2, layer = look.layer, z = look.z,
  }
  return box
end

--- The name and the choices go over a box that is low on the screen, and under one that is high.
---@return number y
local function beside_box(box, h)
  return box.y + box.h / 2 > HEIGHT / 2 and math.max(0, box.y - GAP - h) or math.min(box.y + box.h + GAP, HEIGHT - h)
end

local function draw_box(look, box)
  panel(look, box.x, box.y, box.w, box.h)
  if box.portrait then gfx.draw(box.portrait) end
  if not look.name then return end
  local options, padding = lettering(look), look.padding
  local w, h = gfx.measure(look.name, options)
  local y = beside_box(box, h + padding + GAP)
  panel(look, box.x, y, w + 2 * padding, h + padding + GAP)
  gfx.text(look.name, box.x + padding, y + padding // 2 + GAP, look.accent, options)
end

---@param text string
---@param look table
---@return integer? choice
local function show(text, look)
  if type(look.speed) ~= "number" or look.speed <= 0 then error("'speed' must be a number above 0") end
  local box, more = dialogue_box(look), gfx.new_sprite(DOWN_ARROW)
  local lines, typing = gfx.lines(text, lettering(look, { wrap = box.wrap })), lettering(look, { reveal = 0 })
  while #lines > 1 and lines[#lines] == "" do lines[#lines] = nil end
  local choices = look.choices and list.new(look.choices, look, list.OPTIONS)
  if choices then choices.x, choices.y = math.max(0, box.x + box.w - choices.w), beside_box(box, choices.h) end

  local first, last, counts, total, shown, frames
  local function turn_to(line)
    while line > 1 and lines[line] == "" do line = line + 1 end
    first, last, counts, total, frames = line, math.min(line + look.lines - 1, #lines), {}, 0, 0
    for i = first, last do
      counts[i] = select(3, gfx.measure(lines[i], typing))
      total = total + counts[i]
    end
    shown = math.min(look.speed, total)
  end
  local function is_asking() return choices and last == #lines and shown >= total end
  turn_to(1)

  local function draw()
    draw_box(look, box)
    typing.reveal = shown
    for i = first, last do
      gfx.text(lines[i], box.text_x, box.y + look.padding + (i - first) * box.step, look.color, typing)
      typing.reveal = typing.reveal - counts[i]
    end
    if is_asking() then
      choices.draw()
    elseif shown >= total then
      arrow(look, more, box.arrow_x, box.y + box.h - look.padding - 2 * look.scale + frames // BLINK_FRAMES % 2)
    end
  end

  local function update(input)
    if is_asking() then return choices.update(input) end
    local is_pressed = input.pressed.a or input.pressed.start or input.mouse and input.mouse.pressed.left
    if shown < total and frames % TYPE_SOUND_FRAMES == 0 then widget.play(look.type_sound) end
    frames = frames + 1
    if shown < total then
      shown = (is_pressed or input.pressed.b) and total or math.min(shown + look.speed, total)
    elseif is_pressed then
      if last == #lines then return false end
      turn_to(last + 1)
    end
    return nil
  end

  return widget.run(look, draw, update, function() return shown < total end)
end

return { OPTIONS = OPTIONS, show = show }
