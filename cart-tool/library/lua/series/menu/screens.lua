-- What the level menu's pages share: reading the pad and the mouse, and moving through a list.

local import, _, _ENV = ...
local look = import("look")

local REPEAT_AFTER <const>, REPEAT_EVERY <const> = 18, 5

local screens = {}

local held_for = 0

--- In a cart with no mouse, "mouse" is a key that the game may use for anything.
---@return table?
local function read_mouse()
  local mouse = os.read1("mouse")
  return type(mouse) == "table" and type(mouse.released) == "table" and mouse or nil
end

---@class MenuInput
---@field pressed table<string, boolean> the buttons that have just gone down, or whose hint has been clicked
---@field dx integer a direction that was just pressed, or has been held long enough to repeat
---@field dy integer
---@field mouse table? only in a frame in which it has done something

--- Shows what has been drawn, and waits for the next frame.
---@param hints string[] the page's
---@return MenuInput
function screens.next_frame(hints)
  local last = read_mouse()
  os.write()
  -- The moment at which a player asks for a level then decides which one comes.
  math.random()
  local pad, mouse = os.read1("controller"), read_mouse()
  local input = { pressed = pad.pressed, dx = 0, dy = 0 }
  local is_new = pad.pressed.up or pad.pressed.down or pad.pressed.left or pad.pressed.right
  held_for = (is_new or pad.dx == 0 and pad.dy == 0) and 0 or held_for + 1
  if is_new or held_for >= REPEAT_AFTER and held_for % REPEAT_EVERY == 0 then input.dx, input.dy = pad.dx, pad.dy end
  if not (mouse and last) then return input end

  local button = mouse.pressed.right and "b" or mouse.pressed.left and look.hint_at(hints, mouse.x, mouse.y)
  if button then input.pressed = { [button] = true } end
  if mouse.x ~= last.x or mouse.y ~= last.y or mouse.pressed.left or mouse.released.left or mouse.wheel ~= 0 then
    input.mouse = mouse
  end
  return input
end

---@class Page
---@field heading string
---@field hints string[]
---@field rows fun(): Row[] called again whenever a row has acted
---@field draw fun(row: Row): integer? draws the card, and may say where the list starts
---@field cursor integer?
---@field is_root boolean? whether there is no way back
---@field deaf_for integer? the first frames, in which buttons do nothing
---@field shuffle? fun() what the button `x` does

---@class ListView
---@field first integer the row at the top
---@field top integer? where the list starts
---@field grip { y: integer, first: integer, is_drag: boolean? }? where the button went down on the list

--- Follows the mouse over a list. A row is clicked as the button comes up, since until then it may be dragging.
---@param page Page
---@param view ListView
---@param rows Row[]
---@param mouse table
---@return boolean is_clicked
---@return integer? turn if the row is a setting
local function point(page, view, rows, mouse)
  if mouse.pressed.left then
    view.grip = look.row_at(rows, view.first, view.top, mouse.x, mouse.y) and { y = mouse.y, first = view.first }
  end
  local grip, first = view.grip, view.first - mouse.wheel
  if grip and #rows > look.ROWS then
    local dragged = (grip.y - mouse.y + look.ROW // 2) // look.ROW
    first, grip.is_drag = grip.first + dragged, grip.is_drag or dragged ~= 0
  end
  view.first = math.max(1, math.min(first, #rows - look.ROWS + 1))
  local row, turn = look.row_at(rows, view.first, view.top, mouse.x, mouse.y)
  page.cursor = row or math.max(view.first, math.min(page.cursor, view.first + look.ROWS - 1))
  if mouse.left then return false end
  view.grip = nil
  return grip ~= nil and row ~= nil and not grip.is_drag, turn
end

--- Runs a page until the player goes back or a row closes it.
---@param page Page
---@return any result what that row's `press` returned
function screens.list(page)
  local rows, view, deaf_until = page.rows(), { first = 1 }, os.frame() + (page.deaf_for or 0)
  page.cursor = page.cursor or 1
  while true do
    page.cursor = math.min(page.cursor, #rows)
    view.first = math.max(1, page.cursor - look.ROWS + 1, math.min(view.first, page.cursor, #rows - look.ROWS + 1))
    look.page(page.heading, page.hints)
    view.top = page.draw(rows[page.cursor])
    look.list(rows, page.cursor, view.first, view.top)
    local input = screens.next_frame(page.hints)
    if os.frame() <= deaf_until then input.pressed, input.mouse = {}, nil end
    local is_clicked, turn
    if input.mouse then is_clicked, turn = point(page, view, rows, input.mouse) end
    local row, pressed, dx = rows[page.cursor], input.pressed, is_clicked and turn or input.dx
    if pressed.b and not page.is_root then
      return nil
    elseif (pressed.a or pressed.start or is_clicked and not turn) and row.press then
      local result = row.press()
      if result then return result end
      rows, view.grip = page.rows(), nil
    elseif pressed.x and page.shuffle then
      page.shuffle()
    elseif input.dy ~= 0 then
      page.cursor = (page.cursor - 1 + input.dy) % #rows + 1
    elseif dx ~= 0 and row.turn then
      row.turn(dx)
      rows = page.rows()
    end
  end
end

return screens
