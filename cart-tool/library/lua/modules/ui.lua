-- Panels, dialogue, lists and text entry.
--
-- Each widget is a pair of functions over its own locals: one draws it, and one takes a frame's input and may give the
-- answer. `run` calls them in turn.

local WIDTH <const>, HEIGHT <const> = 448, 252
local MARGIN <const>, GAP <const> = 8, 2
--- The frames before a held direction repeats, and between repeats.
local REPEAT_DELAY <const>, REPEAT_EVERY <const> = 18, 4
local BLINK_FRAMES <const>, TYPE_SOUND_FRAMES <const> = 20, 4
--- The pixels that a finger may slip and still tap.
local SLOP <const> = 4
local BAR_WIDTH <const>, KEY_COLUMNS <const> = 3, 13
local ALL_LAYERS = { 0, 1, 2, 3, 4, 5, 6, 7 }
local RIGHT_ARROW = { "#..", "##.", "###", "##.", "#.." }
local DOWN_ARROW = { "#######", ".#####.", "..###..", "...#..." }

--- The options of every call, with their defaults. False stands for none.
local THEME = {
  spr = false, slice = false, border = false, tile = false, fill = 0x161A33, edge = 0xA8B0C8, alpha = 1, padding = 7,
  font = false, scale = 1, color = 0xF6F7EE, accent = 0xFFD04A, shadow = false, markup = true, layer = 7, z = 0,
  speed = 0.75, type_sound = false, move_sound = false, choose_sound = false, pause = false, draw = false,
}
local SAY = {
  x = false, y = false, w = WIDTH - 2 * MARGIN, lines = 3, name = false, portrait = false, choices = false,
  cancel = false,
}
local LIST = { x = false, y = false, w = false, lines = 8, title = false, chosen = 1, cancel = true }
local INPUT = {
  x = false, y = false, text = "", length = 16, cancel = true, done = "OK",
  keys = { "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-'.", "abcdefghijklmnopqrstuvwxyz!?,:&+/()#*_@" },
}

---@class UiInput
---@field dx integer
---@field dy integer
---@field pressed table<string, boolean> the buttons that have just gone down on any pad
---@field mouse table?
---@field x number? the pointer, on the widget's layer
---@field y number?
---@field moved boolean? whether the pointer has

--- Options that every call gets unless it gives its own.
local ui = { theme = {} }

---@param kind string
---@param own table the options of this kind of widget, with their defaults
---@param options table?
---@return table
local function with_defaults(kind, own, options)
  local look = {}
  for _, defaults in ipairs({ THEME, own }) do
    for name, default in pairs(defaults) do look[name] = default end
  end
  for name, value in pairs(ui.theme) do
    if THEME[name] == nil then error(("ui.theme has no option '%s'"):format(name)) end
    look[name] = value
  end
  for name, value in pairs(options or {}) do
    if look[name] == nil then error(("ui.%s has no option '%s'"):format(kind, name)) end
    look[name] = value
  end
  if look.lines and not (math.tointeger(look.lines) and look.lines >= 1) then
    error("'lines' must be a whole number from 1")
  end
  return look
end

---@return number
local function clamp(value, low, high)
  return math.max(low, math.min(value, high))
end

-- Drawing.

---@param look table
---@param more table?
---@return table options for `gfx.text`
local function lettering(look, more)
  local options = more or {}
  options.font, options.scale, options.shadow = look.font or nil, look.scale, look.shadow or nil
  options.layer, options.z = look.layer, look.z
  if options.markup == nil then options.markup = look.markup end
  return options
end

--- The pixels from one line to the next, with a little more room than the font leaves.
---@param look table
---@return integer
local function line_step(look)
  return select(2, gfx.measure("", lettering(look))) + GAP * look.scale
end

local function rect(look, x, y, w, h, color, alpha)
  gfx.rect(x, y, w, h, color, { layer = look.layer, z = look.z, alpha = alpha })
end

local function arrow(look, spr, x, y)
  gfx.draw({ spr = spr, x = x, y = y, sx = look.scale, tint = look.accent, layer = look.layer, z = look.z })
end

--- Calls `f` with its drawing kept inside a rectangle of the widget's layer.
local function clipped(look, x, y, w, h, f)
  local left, top = gfx.project(look.layer, x, y)
  local right, bottom = gfx.project(look.layer, x + w, y + h)
  if not (left and right) then return f() end
  local outer = { gfx.clip(left, top, right - left, bottom - top) }
  f()
  gfx.clip(table.unpack(outer))
end

--- Cuts one axis of a nine-slice picture into pieces.
---@param start integer of the picture, in its sprite
---@param size integer
---@param before integer the border
---@param after integer
---@param length integer of the panel
---@param tile boolean
---@return integer[][] pieces each with its start and size in the sprite, and then in the panel
local function pieces(start, size, before, after, length, tile)
  local middle, list = size - before - after, {}
  local function add(from, texels, to, pixels)
    if texels > 0 and pixels > 0 then list[#list + 1] = { from, texels, to, pixels } end
  end
  -- A panel that is too small for its corners shows the outer part of each.
  local first = math.min(before, length * before // math.max(1, before + after))
  local last = math.min(after, length - first)
  add(start, first, 0, first)
  add(start + size - last, last, length - last, last)
  if tile and middle > 1 then
    for to = first, length - last - 1, middle do
      local pixels = math.min(middle, length - last - to)
      add(start + before, pixels, to, pixels)
    end
  else
    add(start + before, middle, first, length - first - last)
  end
  return list
end

--- The slice that is named, or else the sprite's first if that has a border, or else all of the sprite.
---@param look table
---@return table? slice nil if it is hidden in this frame of the sprite
local function panel_slice(look)
  local slice = gfx.slice(look.spr, look.slice or nil)
  if look.slice or slice and slice.left then return slice end
  local width, height = gfx.size(look.spr)
  return { x = 0, y = 0, width = width, height = height }
end

local function nine_slice(look, x, y, w, h)
  local slice = panel_slice(look)
  if not slice then return end
  local across, down = look.border or slice.width // 3, look.border or slice.height // 3
  local left, top, right, bottom = across, down, across, down
  if slice.left and not look.border then left, top, right, bottom = slice.left, slice.top, slice.right, slice.bottom end
  if left + right >= slice.width or top + bottom >= slice.height then error("the panel's border leaves no middle") end

  local piece = { layer = look.layer, z = look.z, alpha = look.alpha }
  local columns = pieces(slice.x, slice.width, left, right, w, look.tile)
  for _, row in ipairs(pieces(slice.y, slice.height, top, bottom, h, look.tile)) do
    for _, column in ipairs(columns) do
      piece.spr = gfx.part(look.spr, column[1], row[1], column[2], row[2])
      piece.x, piece.y = x + column[3] + column[4] // 2, y + row[3] + row[4] // 2
      piece.sx, piece.sy = column[4] / column[2], row[4] / row[2]
      gfx.draw(piece)
    end
  end
end

local function panel(look, x, y, w, h)
  x, y, w, h = math.floor(x + 0.5), math.floor(y + 0.5), math.floor(w + 0.5), math.floor(h + 0.5)
  if look.spr then return nine_slice(look, x, y, w, h) end
  if look.fill then rect(look, x + 1, y + 1, w - 2, h - 2, look.fill, look.alpha) end
  if not look.edge then return end
  rect(look, x + 1, y, w - 2, 1, look.edge, look.alpha)
  rect(look, x + 1, y + h - 1, w - 2, 1, look.edge, look.alpha)
  rect(look, x, y + 1, 1, h - 2, look.edge, look.alpha)
  rect(look, x + w - 1, y + 1, 1, h - 2, look.edge, look.alpha)
end

---@param x number
---@param y number
---@param w number
---@param h number
---@param options table?
function ui.panel(x, y, w, h, options)
  panel(with_defaults("panel", {}, options), x, y, w, h)
end

-- Input.

--- In a cart with no mouse, "mouse" is a key that the game may use for anything.
---@return table?
local function read_mouse()
  local mouse = os.read1("mouse")
  return type(mouse) == "table" and type(mouse.released) == "table" and mouse or nil
end

--- Gives a function that reads each later frame's input, from all the pads and the mouse.
---@param look table
---@return fun(): UiInput
local function input_reader(look)
  local held_frames, last_mouse = nil, read_mouse()
  return function()
    local input, held_x, held_y = { pressed = {}, mouse = read_mouse() }, 0, 0
    for _, pad in ipairs(os.read("controller")) do
      for button, is_pressed in pairs(pad.pressed) do input.pressed[button] = input.pressed[button] or is_pressed end
      held_x, held_y = held_x + pad.dx, held_y + pad.dy
    end
    local pressed = input.pressed
    input.dx = (pressed.right and 1 or 0) - (pressed.left and 1 or 0)
    input.dy = (pressed.down and 1 or 0) - (pressed.up and 1 or 0)
    -- A direction that was held as the widget opened does not repeat.
    if input.dx ~= 0 or input.dy ~= 0 then
      held_frames = 0
    elseif held_frames then
      held_frames = held_frames + 1
      if held_frames >= REPEAT_DELAY and held_frames % REPEAT_EVERY == 0 then
        input.dx, input.dy = clamp(held_x, -1, 1), clamp(held_y, -1, 1)
      end
    end

    local mouse = input.mouse
    if mouse then
      input.x, input.y = gfx.unproject(look.layer, mouse.x, mouse.y)
      input.moved = last_mouse and (mouse.x ~= last_mouse.x or mouse.y ~= last_mouse.y)
    end
    last_mouse = mouse
    return input
  end
end

---@param input UiInput
---@return boolean
local function points_at(input, x, y, w, h)
  return input.x ~= nil and input.x >= x and input.x < x + w and input.y >= y and input.y < y + h
end

---@param input UiInput
---@return boolean
local function is_cancelled(input)
  return input.pressed.b or input.mouse ~= nil and input.mouse.pressed.right
end

---@param sound string|false
local function play(sound)
  if sound then snd.play(sound) end
end

--- Shows a widget until it gives an answer, which is false if it was cancelled.
---@param look table
---@param draw fun()
---@param update fun(input: UiInput): any
---@param current fun(): any what the option `draw` is given
local function run(look, draw, update, current)
  local function show()
    if look.pause then gfx.camera(ALL_LAYERS) end
    local read = input_reader(look)
    -- A press in the first frame is the one that opened it. The last frame is left for whatever comes next to draw.
    while true do
      if look.pause then gfx.backdrop({ layer = 0, z = -math.huge }) end
      if look.draw then look.draw(current()) end
      draw()
      os.write("ui", true)
      local answer = update(read())
      if answer ~= nil then return answer end
    end
  end
  if look.pause then return os.run(show) or nil end
  return show() or nil
end

-- Lists.

--- The list's panel is placed by the fields `x` and `y` of the result, which also has its `w`, `h` and `chosen` row.
---@param rows string[]
---@param look table
---@param settings { w: number|false, lines: integer, title: string|false, chosen: integer }
---@return table
local function new_list(rows, look, settings)
  if type(rows) ~= "table" or #rows == 0 then error("a list needs at least one row") end
  local options, step, padding = lettering(look), line_step(look), look.padding
  local heading, indent = settings.title and step + GAP or 0, 7 * look.scale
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
        gfx.text(rows[row], left + indent, y + GAP * look.scale, is_chosen and look.accent or look.color, options)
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
---@param options table?
---@return integer? row nil if it was cancelled
function ui.list(rows, options)
  local look = with_defaults("list", LIST, options)
  local list = new_list(rows, look, look)
  list.x, list.y = look.x or (WIDTH - list.w) // 2, look.y or (HEIGHT - list.h) // 2
  return run(look, list.draw, list.update, function() return list.chosen end)
end

-- Dialogue.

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
---@param options table?
---@return integer? choice
function ui.say(text, options)
  local look = with_defaults("say", SAY, options)
  if type(look.speed) ~= "number" or look.speed <= 0 then error("'speed' must be a number above 0") end
  local box, more = dialogue_box(look), gfx.new_sprite(DOWN_ARROW)
  local lines, typing = gfx.lines(text, lettering(look, { wrap = box.wrap })), lettering(look, { reveal = 0 })
  while #lines > 1 and lines[#lines] == "" do lines[#lines] = nil end
  local choices = look.choices and new_list(look.choices, look, LIST)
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
    if shown < total and frames % TYPE_SOUND_FRAMES == 0 then play(look.type_sound) end
    frames = frames + 1
    if shown < total then
      shown = (is_pressed or input.pressed.b) and total or math.min(shown + look.speed, total)
    elseif is_pressed then
      if last == #lines then return false end
      turn_to(last + 1)
    end
    return nil
  end

  return run(look, draw, update, function() return shown < total end)
end

-- Text entry.

--- The keys of each page in reading order, and then a row of four wide ones.
---@param look table
---@return table[][] pages of keys, each with its `label`, `column`, `row` and `span`, and its `text` or `action`
---@return integer rows
local function key_pages(look)
  local pages, rows = {}, 0
  for number, characters in ipairs(type(look.keys) == "table" and look.keys or { look.keys }) do
    local page = {}
    for character in characters:gmatch(utf8.charpattern) do
      local column, row = #page % KEY_COLUMNS, #page // KEY_COLUMNS
      page[#page + 1] = { label = character:gsub("{", "{{"), text = character, column = column, row = row, span = 1 }
      rows = math.max(rows, row + 1)
    end
    if #page == 0 then error("a page of 'keys' is empty") end
    pages[number] = page
  end
  for number, page in ipairs(pages) do
    local next_page = pages[number % #pages + 1]
    local sample = next_page[1].label .. (next_page[2] and next_page[2].text and next_page[2].label or "")
    if #pages > 1 then
      page[#page + 1] = { label = "{y} " .. sample, action = "turn", column = 0, row = rows, span = 3 }
    end
    page[#page + 1] = { label = "{x} __", text = " ", column = 3, row = rows, span = 3 }
    page[#page + 1] = { label = "{b} <-", action = "erase", column = 6, row = rows, span = 3 }
    page[#page + 1] = { label = "{start} " .. look.done, action = "done", column = 9, row = rows, span = 4 }
  end
  return pages, rows + 1
end

---@param page table[]
---@return table? key
local function key_at(page, column, row)
  for _, key in ipairs(page) do
    if key.row == row and column >= key.column and column < key.column + key.span then return key end
  end
  return nil
end

---@param title string
---@param options table?
---@return string? text nil if it was cancelled
function ui.input(title, options)
  local look = with_defaults("input", INPUT, options)
  local pages, rows = key_pages(look)
  local step, padding = line_step(look), look.padding
  local key_h = step + 2 * GAP
  local key_w = math.min(key_h + 2 * GAP, (WIDTH - 2 * padding) // KEY_COLUMNS)
  local inner = key_w * KEY_COLUMNS
  local titled, plain = lettering(look, { wrap = inner }), lettering(look, { markup = false })
  local labelled = lettering(look, { markup = true, align = "center" })
  local heading = select(2, gfx.measure(title, titled)) + 2 * GAP
  local w, h = inner + 2 * padding, heading + (rows + 1) * key_h + 2 * GAP + 2 * padding
  local x, y = look.x or (WIDTH - w) // 2, look.y or (HEIGHT - h) // 2
  local left, field_y = x + padding, y + padding + heading
  local keys_y = field_y + key_h + 2 * GAP
  local text, page, column, row, frames = "", 1, 0, 0, 0

  local function add(characters)
    for character in characters:gmatch(utf8.charpattern) do
      if utf8.len(character) and utf8.len(text) < look.length then text, frames = text .. character, 0 end
    end
  end
  add(look.text)

  local function draw()
    os.typing()
    panel(look, x, y, w, h)
    gfx.text(title, left, y + padding, look.accent, titled)
    rect(look, left, field_y, inner, key_h, look.color, 0.12)
    -- A text that is too long for the field shows its end.
    local width = gfx.measure(text, plain)
    local start = left + math.min(2 * GAP, inner - 3 * GAP - width)
    clipped(look, left, field_y, inner, key_h, function()
      gfx.text(text, start, field_y + GAP + GAP * look.scale, look.color, plain)
      if frames // BLINK_FRAMES % 2 == 0 then
        rect(look, start + width, field_y + GAP, look.scale, step, look.accent)
      end
    end)
    local chosen = key_at(pages[page], column, row)
    for _, key in ipairs(pages[page]) do
      local key_x, key_y, span = left + key.column * key_w, keys_y + key.row * key_h, key.span * key_w
      local color = key == chosen and look.accent or look.color
      rect(look, key_x + 1, key_y + 1, span - 2, key_h - 2, color, key == chosen and 0.3 or 0.06)
      gfx.text(key.label, key_x + span // 2, key_y + GAP + GAP * look.scale, color, labelled)
    end
  end

  --- Goes to the next key in a direction, over gaps and round the edges.
  local function move(dx, dy)
    local from = key_at(pages[page], column, row)
    for _ = 1, math.max(KEY_COLUMNS, rows) do
      column, row = (column + dx) % KEY_COLUMNS, (row + dy) % rows
      local key = key_at(pages[page], column, row)
      if key and key ~= from then return play(look.move_sound) end
    end
  end

  local function update(input)
    local keyboard, pressed = os.typing(), input.pressed
    frames = frames + 1
    if input.dx ~= 0 or input.dy ~= 0 then move(input.dx, input.dy) end
    local is_clicked = false
    if points_at(input, left, keys_y, inner, rows * key_h) and (input.moved or input.mouse.pressed.left) then
      column, row = math.floor((input.x - left) / key_w), math.floor((input.y - keys_y) / key_h)
      is_clicked = input.mouse.pressed.left
    end
    local key = (pressed.a or is_clicked) and key_at(pages[page], column, row) or {}

    local is_leaving = keyboard.pressed.escape or text == "" and is_cancelled(input)
    if look.cancel and is_leaving then return false end
    local before = text
    if (key.action == "erase" or pressed.b or keyboard.repeated.backspace) and text ~= "" then
      text, frames = text:sub(1, utf8.offset(text, -1) - 1), 0
    end
    add((key.text or pressed.x and " " or "") .. keyboard.text)
    if text ~= before then play(look.type_sound) end
    if key.action == "turn" or pressed.y then page = page % #pages + 1 end
    if key.action == "done" or pressed.start or keyboard.pressed.enter or keyboard.pressed.kpenter then
      play(look.choose_sound)
      return text
    end
    return nil
  end

  return run(look, draw, update, function() return text end)
end

return ui
