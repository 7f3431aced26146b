-- How the level menu looks: a heading, a list on the left, the chosen level's card on the right, and hints below.

local import, natives, _ENV = ...
local versions = import("versions")

local WIDTH <const>, HEIGHT <const> = 448, 252
local LETTER <const>, LINE <const> = 6, 10
local MARGIN <const>, TOP <const>, BOTTOM <const> = 16, 52, 222
local LIST_WIDTH <const>, ROW <const>, ROWS <const> = 216, 19, 9
local CARD_X <const>, CARD_WIDTH <const> = 248, 184
local PICTURE_WIDTH <const>, PICTURE_HEIGHT <const> = 176, 99
local HINTS_TOP <const>, HINT_HEIGHT <const> = 227, 20
local KEYS_TOP <const>, KEY_HEIGHT <const> = TOP + 43, 32
local CODE_LINES <const>, GROUPS_A_LINE <const> = 4, 6

local INK <const>, PANEL <const>, EDGE <const>, DIM <const> = 0x10142B, 0x1C2447, 0x2F3C6E, 0x66769F
local WHITE <const>, MIST <const>, GOLD <const> = 0xF6F7EE, 0xA9BCDC, 0xF5B335
local RED <const>, GREEN <const> = 0xF0605D, 0x6FD08C
local EMBLEM_COLORS <const> = { 0x6FD08C, 0x5BC8E8, 0xB592F2, 0xF58FC0, 0xF5B335, 0xF6F7EE }

local CENTER <const>, RIGHT <const> = { align = "center" }, { align = "right" }
local MARKUP <const> = { markup = true }
local LARGE <const>, LARGE_CENTER <const> = { scale = 2 }, { scale = 2, align = "center" }

local look = { WHITE = WHITE, MIST = MIST, GOLD = GOLD, RED = RED, GREEN = GREEN, ROW = ROW, ROWS = ROWS }

--- The text, cut to so many letters.
---@param text string
---@param letters integer
---@return string
local function fit(text, letters)
  if (utf8.len(text) or #text) <= letters then return text end
  return string.sub(text, 1, (utf8.len(text) and utf8.offset(text, letters - 1) or letters - 1) - 1) .. ".."
end

---@param text string
---@param letters integer
---@return string
local function wrap(text, letters)
  local lines = {}
  for word in string.gmatch(text, "%S+") do
    if lines[1] and #lines[#lines] + #word < letters then
      lines[#lines] = lines[#lines] .. " " .. word
    else
      lines[#lines + 1] = fit(word, letters)
    end
  end
  return table.concat(lines, "\n", 1, math.min(#lines, 4))
end

--- A rectangle with its corners off.
local function plate(x, y, width, height, color)
  gfx.rect(x + 1, y, width - 2, height, color)
  gfx.rect(x, y + 1, width, height - 2, color)
end

--- A triangle five pixels high, whose point is towards `direction`.
local function arrow(x, y, direction, color)
  for i = 0, 2 do gfx.rect(x + i * direction, y + i, 1, 5 - 2 * i, color) end
end

---@param hints string[]
---@param i integer the place of a hint's button
---@return string text
---@return integer width of its plate
local function hint(hints, i)
  local text = "{" .. hints[i] .. "} " .. hints[i + 1]
  return text, gfx.measure(text, MARKUP) + 16
end

--- Clears the screen, and draws what is above and below every page.
---@param heading string
---@param hints string[] a button's name, what it does, and so on
function look.page(heading, hints)
  gfx.rect(0, 0, WIDTH, HEIGHT, INK)
  gfx.rect(0, 0, WIDTH, 40, PANEL)
  gfx.rect(0, 40, WIDTH, 1, EDGE)
  gfx.rect(MARGIN, 39, 48, 2, GOLD)
  gfx.text(fit((natives.metadata()), 26), MARGIN, 13, WHITE, LARGE)
  gfx.text(string.upper(heading), WIDTH - MARGIN, 20, GOLD, RIGHT)
  local x = MARGIN
  for i = 1, #hints, 2 do
    local text, width = hint(hints, i)
    plate(x, HINTS_TOP, width, HINT_HEIGHT, PANEL)
    gfx.text(text, x + 8, HINTS_TOP + 6, WHITE, MARKUP)
    x = x + width + 6
  end
end

--- The button whose hint is at a place.
---@param hints string[]
---@return string?
function look.hint_at(hints, x, y)
  if y < HINTS_TOP or x < MARGIN then return nil end
  local right = MARGIN
  for i = 1, #hints, 2 do
    right = right + select(2, hint(hints, i)) + 6
    if x < right then return hints[i] end
  end
  return nil
end

---@class Row
---@field label string
---@field value string? shown on the right
---@field note string? for the card
---@field code string? of the level on the card
---@field color integer? of the value
---@field turn? fun(by: integer) what left and right do; the value gets arrows
---@field press? fun(): any what choosing it does; a true result closes the page

---@param rows Row[]
---@param cursor integer
---@param first integer the row at the top
---@param top integer? below whatever else the page has there
function look.list(rows, cursor, first, top)
  for i = first, math.min(#rows, first + ROWS - 1) do
    local row, y, is_chosen = rows[i], (top or TOP) + (i - first) * ROW, i == cursor
    local value, right = fit(row.value or "", 16), MARGIN + LIST_WIDTH - 8
    plate(MARGIN, y, LIST_WIDTH, ROW - 2, is_chosen and GOLD or PANEL)
    gfx.text(fit(row.label, 30 - #value), MARGIN + 8, y + 5, is_chosen and INK or WHITE)
    if row.turn then
      arrow(right - 2, y + 6, 1, is_chosen and INK or DIM)
      right = right - 7
      arrow(right - (utf8.len(value) or #value) * LETTER - 6, y + 6, -1, is_chosen and INK or DIM)
    end
    gfx.text(value, right, y + 5, is_chosen and INK or row.color or MIST, RIGHT)
  end
  if #rows > ROWS then
    local track = BOTTOM - TOP - 1
    gfx.rect(MARGIN + LIST_WIDTH + 4, TOP, 2, track, PANEL)
    gfx.rect(MARGIN + LIST_WIDTH + 4, TOP + (track - 24) * (first - 1) // (#rows - ROWS), 2, 24, DIM)
  end
end

--- The row of a list that is at a place.
---@param rows Row[]
---@param first integer
---@param top integer?
---@return integer? row
---@return integer? turn for a setting, -1 on its left arrow, and 1 anywhere else
function look.row_at(rows, first, top, x, y)
  local line = (y - (top or TOP) + 1) // ROW
  local row = x >= MARGIN and x < MARGIN + LIST_WIDTH and line >= 0 and line < ROWS and rows[first + line]
  if not row then return nil end
  if not row.turn then return first + line end
  local value_x = MARGIN + LIST_WIDTH - 15 - gfx.measure(fit(row.value or "", 16))
  return first + line, x < value_x + LETTER and x >= value_x - 4 * LETTER and -1 or 1
end

--- A level that has no preview gets an invader of its own, among stars.
---@param code string
---@param shade integer? makes it a silhouette
local function emblem(code, x, y, shade)
  local cells, seed = natives.emblem(code)
  for star = 1, 24 do
    local place = (seed + star) * star * 2654435761
    gfx.rect(x + (place >> 8) % PICTURE_WIDTH, y + (place >> 20) % PICTURE_HEIGHT, 1, 1, star % 3 == 0 and MIST or EDGE)
  end
  local size, color = 12, EMBLEM_COLORS[seed % #EMBLEM_COLORS + 1]
  x, y = x + (PICTURE_WIDTH - 5 * size) // 2, y + (PICTURE_HEIGHT - 5 * size) // 2 + os.frame() // 30 % 2 * 2
  for i = 0, 24 do
    local cell = string.byte(cells, i + 1)
    if cell > 0 then gfx.rect(x + i % 5 * size, y + i // 5 * size, size, size, shade or cell == 1 and color or RED) end
  end
end

--- The card that was drawn last, so that its level is decoded once.
local shown = {}

---@param code string
local function picture(code, x, y)
  if shown.code ~= code then
    local address = versions.locate(code)
    local level = address.version.preview and address.version.levels.decode(address.number)
    shown = { code = code, version = address.version, level = level }
  end
  if not shown.version.preview then return emblem(code, x, y) end
  shown.version.preview(shown.level, x, y, PICTURE_WIDTH, PICTURE_HEIGHT)
end

--- The panel on the right, with a level in it or else a parade of the levels that might be.
---@param code string?
---@param note string
---@param color integer?
function look.card(code, note, color)
  local middle, y = CARD_X + CARD_WIDTH // 2, TOP + PICTURE_HEIGHT + 12
  plate(CARD_X, TOP, CARD_WIDTH, BOTTOM - TOP - 1, PANEL)
  gfx.rect(CARD_X + 4, TOP + 4, PICTURE_WIDTH, PICTURE_HEIGHT, INK)
  if not code then
    emblem(natives.write_code(1, os.frame() // 60), CARD_X + 4, TOP + 4, EDGE)
    return gfx.text(wrap(note, 29), middle, y + 4, color or MIST, CENTER)
  end
  picture(code, CARD_X + 4, TOP + 4)
  if #code <= 14 then
    gfx.text(code, middle + 1, y + 10, GOLD, LARGE_CENTER)
  else
    local line = 5 * GROUPS_A_LINE
    local lines = math.min((#code + line - 1) // line, CODE_LINES)
    -- A code that is too long for the card shows a page at a time.
    local pages = (#code - 1) // (line * lines) + 1
    local page = os.frame() // 240 % pages
    if pages > 1 then note = "Part " .. page + 1 .. " of " .. pages .. " of the code" end
    for i = 0, lines - 1 do
      local first = (page * lines + i) * line + 1
      local top = y + (CODE_LINES - lines) * LINE // 2 + i * LINE
      gfx.text(string.sub(code, first, first + line - 2), middle, top, GOLD, CENTER)
    end
  end
  gfx.text(fit(note, 29), middle, BOTTOM - 15, color or MIST, CENTER)
end

--- A score, above a short list.
---@param headline string
---@param detail string
---@param note string
---@param color integer
---@return integer top where the list goes
function look.score(headline, detail, note, color)
  local middle, is_short = MARGIN + LIST_WIDTH // 2, #headline <= 17
  plate(MARGIN, TOP, LIST_WIDTH, 7 * ROW - 2, PANEL)
  local y = TOP + (detail == "" and 38 or 22)
  gfx.text(is_short and headline or wrap(headline, 34), middle, y, color, is_short and LARGE_CENTER or CENTER)
  gfx.text(wrap(detail, 34), middle, TOP + 52, WHITE, CENTER)
  gfx.text(wrap(note, 34), middle, TOP + 100, MIST, CENTER)
  return TOP + 7 * ROW
end

--- The code so far, above a grid of keys.
---@param typed string
---@param keys string
---@param columns integer
---@param chosen integer from 0
function look.keyboard(typed, keys, columns, chosen)
  plate(MARGIN, TOP, LIST_WIDTH, 36, PANEL)
  local tail = string.sub(typed, -16)
  gfx.text(tail, MARGIN + 8, TOP + 11, WHITE, LARGE)
  if os.frame() // 20 % 2 == 0 then gfx.rect(MARGIN + 8 + #tail * 2 * LETTER, TOP + 25, 10, 2, GOLD) end
  local width, height = LIST_WIDTH // columns, KEY_HEIGHT
  for i = 0, #keys - 1 do
    local x, y = MARGIN + i % columns * width, KEYS_TOP + i // columns * height
    plate(x + 1, y, width - 2, height - 2, i == chosen and GOLD or PANEL)
    gfx.text(string.sub(keys, i + 1, i + 1), x + 9, y + 8, i == chosen and INK or MIST, LARGE)
  end
end

--- The key of that grid that is at a place.
---@param keys string
---@param columns integer
---@return integer? key from 0
function look.key_at(keys, columns, x, y)
  local column, row = (x - MARGIN) // (LIST_WIDTH // columns), (y - KEYS_TOP) // KEY_HEIGHT
  return column >= 0 and column < columns and row >= 0 and row < #keys // columns and row * columns + column or nil
end

return look
