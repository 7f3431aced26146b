-- What the level menu's pages share: reading the pad, and moving through a list.

local import, _, _ENV = ...
local look = import("look")

local REPEAT_AFTER <const>, REPEAT_EVERY <const> = 18, 5

local screens = {}

local held_for = 0

--- Shows what has been drawn, and waits for the next frame.
---@return table<string, boolean> pressed
---@return integer dx a direction that was just pressed, or has been held long enough to repeat
---@return integer dy
function screens.next_frame()
  os.write()
  -- The moment at which a player asks for a level then decides which one comes.
  math.random()
  local pad = os.read1("controller")
  local pressed = pad.pressed
  local is_new = pressed.up or pressed.down or pressed.left or pressed.right
  held_for = (is_new or pad.dx == 0 and pad.dy == 0) and 0 or held_for + 1
  if is_new or held_for >= REPEAT_AFTER and held_for % REPEAT_EVERY == 0 then return pressed, pad.dx, pad.dy end
  return pressed, 0, 0
end

---@class Page
---@field heading string
---@field hints string[]
---@field rows fun(): Row[] called again whenever a row has acted
---@field draw fun(row: Row): integer? draws the card, and may say where the list starts
---@field cursor integer?
---@field is_root boolean? whether B does nothing
---@field deaf_for integer? the first frames, in which buttons do nothing
---@field shuffle? fun() what X does

--- Runs a page until B is pressed or a row closes it.
---@param page Page
---@return any result what that row's `press` returned
function screens.list(page)
  local rows, deaf_until = page.rows(), os.frame() + (page.deaf_for or 0)
  page.cursor = page.cursor or 1
  while true do
    page.cursor = math.min(page.cursor, #rows)
    look.page(page.heading, page.hints)
    look.list(rows, page.cursor, page.draw(rows[page.cursor]))
    local pressed, dx, dy = screens.next_frame()
    local row = rows[page.cursor]
    if os.frame() <= deaf_until then pressed = {} end
    if pressed.b and not page.is_root then
      return nil
    elseif (pressed.a or pressed.start) and row.press then
      local result = row.press()
      if result then return result end
      rows = page.rows()
    elseif pressed.x and page.shuffle then
      page.shuffle()
    elseif dy ~= 0 then
      page.cursor = (page.cursor - 1 + dy) % #rows + 1
    elseif dx ~= 0 and row.turn then
      row.turn(dx)
      rows = page.rows()
    end
  end
end

return screens
