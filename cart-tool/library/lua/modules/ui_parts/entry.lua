-- `ui.input`.

local drawing, widget = require("ui_parts.drawing"), require("ui_parts.widget")

local WIDTH, HEIGHT, GAP, BLINK_FRAMES = drawing.WIDTH, drawing.HEIGHT, drawing.GAP, drawing.BLINK_FRAMES
local lettering, line_step = drawing.lettering, drawing.line_step
local clipped, panel, rect = drawing.clipped, drawing.panel, drawing.rect
local is_cancelled, play, points_at = widget.is_cancelled, widget.play, widget.points_at

local KEY_COLUMNS <const> = 13
local OPTIONS = {
  x = false, y = false, text = "", length = 16, cancel = true, done = "OK",
  keys = { "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-'.", "abcdefghijklmnopqrstuvwxyz!?,:&+/()#*_@" },
}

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
---@param look table
---@return string? text nil if it was cancelled
local function show(title, look)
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

  return widget.run(look, draw, update, function() return text end)
end

return { OPTIONS = OPTIONS, show = show }
