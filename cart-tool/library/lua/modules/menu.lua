-- Menus and the pause screen.

---@class MenuOptions
---@field x number?
---@field y number?
---@field color integer?
---@field dim integer?
---@field shadow integer?
---@field font string?
---@field scale integer?
---@field layer integer?
---@field cursor any
---@field move_sound string?
---@field choose_sound string?
---@field draw fun(row: integer)?
---@field idle integer?
---@field chosen integer?
---@field cancel boolean?
---@field title string?
---@field resume string?
---@field quit string?

--- False stands for none.
local DEFAULTS = {
  x = 224, y = 140, color = 0xFFD04A, dim = 0xA8B0C8, shadow = 0x000000, font = false, scale = 2, layer = 7,
  cursor = false, move_sound = false, choose_sound = false, draw = false, idle = false, chosen = 1, cancel = false,
  title = "PAUSED", resume = "RESUME", quit = "QUIT",
}
local ARROW = { "#...", "##..", "###.", "####", "###.", "##..", "#..." }
local CURSOR_GAP <const>, CURSOR_SWAY <const>, CURSOR_RATE <const> = 8, 2, 0.125
local HEADING_RISE <const> = 60
local DARKENED <const> = 0x484858
local ALL_LAYERS = { 0, 1, 2, 3, 4, 5, 6, 7 }

local menu = {}

--- Whether any of the buttons, or any at all, has just gone down on any pad.
---@param ... string
---@return boolean
function menu.pressed(...)
  for _, pad in ipairs(os.read("controller")) do
    for i = 1, select("#", ...) do
      local button = select(i, ...)
      if rawget(pad.pressed, button) == nil then error(("a pad has no button '%s'"):format(button)) end
      if pad.pressed[button] then return true end
    end
    if not ... then
      for _, is_pressed in pairs(pad.pressed) do
        if is_pressed then return true end
      end
    end
  end
  return false
end

---@return boolean
function menu.confirmed()
  return menu.pressed("a", "start")
end

--- In a cart with no mouse, "mouse" is a key that the game may use for anything.
---@return table?
local function read_mouse()
  local mouse = os.read1("mouse")
  return type(mouse) == "table" and type(mouse.released) == "table" and mouse or nil
end

--- Whether the left button or a finger has just gone down, in a rectangle of the screen if one is given.
---@param x number?
---@param y number?
---@param w number?
---@param h number?
---@return boolean
function menu.clicked(x, y, w, h)
  local mouse = read_mouse()
  if not (mouse and mouse.pressed.left) then return false end
  return not x or mouse.x >= x and mouse.x < x + w and mouse.y >= y and mouse.y < y + h
end

---@param options MenuOptions?
---@return table
local function with_defaults(options)
  for name in pairs(options or DEFAULTS) do
    if DEFAULTS[name] == nil then error(("a menu has no option '%s'"):format(name)) end
  end
  local look = {}
  for name, default in pairs(DEFAULTS) do
    look[name] = options and options[name] or default
  end
  return look
end

---@param look table
---@param scale integer
---@return table options for `gfx.text`
local function lettering(look, scale)
  return { align = "center", font = look.font or nil, scale = scale, layer = look.layer, shadow = look.shadow }
end

---@param rows string[]
---@param chosen integer
---@param look table
---@param cursor table for `gfx.draw`
local function draw(rows, chosen, look, cursor)
  if look.draw then look.draw(chosen) end
  local options = lettering(look, look.scale)
  local width, height = gfx.measure(rows[chosen], options)
  local spacing = height + look.scale
  for row, text in ipairs(rows) do
    gfx.text(text, look.x, look.y + (row - 1) * spacing, row == chosen and look.color or look.dim, options)
  end
  local reach = (width + gfx.size(cursor.spr) * (cursor.sx or 1)) / 2 + CURSOR_GAP
  cursor.x = look.x - reach + CURSOR_SWAY * math.sin(os.frame() * CURSOR_RATE)
  cursor.y = look.y + (chosen - 1) * spacing + height // 2 - look.scale
  gfx.draw(cursor)
end

--- The row under the pointer. Every row is as wide as the widest, so that a short one is no harder to touch.
---@param rows string[]
---@param look table
---@param mouse table
---@return integer?
local function row_under(rows, look, mouse)
  local x, y = gfx.unproject(look.layer, mouse.x, mouse.y)
  local options, widest = lettering(look, look.scale), 0
  for _, text in ipairs(rows) do widest = math.max(widest, (gfx.measure(text, options))) end
  if not x or math.abs(x - look.x) > widest / 2 + CURSOR_GAP then return nil end
  local row = math.floor((y - look.y + 2 * look.scale) / (select(2, gfx.measure("", options)) + look.scale)) + 1
  return rows[row] and row or nil
end

--- Shows a list, and blocks until a row is chosen.
---@param rows string[]
---@param options MenuOptions?
---@return integer? row nil if it was cancelled or left idle
---@return "idle"? reason
function menu.choose(rows, options)
  if type(rows) ~= "table" or #rows == 0 then error("a menu needs a list of rows") end
  local look = with_defaults(options)
  local cursor = look.cursor and { spr = look.cursor, layer = look.layer }
    or { spr = gfx.new_sprite(ARROW), sx = look.scale, tint = look.color, layer = look.layer }
  local chosen = math.tointeger(look.chosen) or error("'chosen' must be a whole number")
  chosen = math.max(1, math.min(chosen, #rows))
  local idle_frames, mouse, is_held = 0, read_mouse(), false
  -- A press in the first frame is the one that opened the menu.
  draw(rows, chosen, look, cursor)
  repeat
    os.write()
    local last, before = mouse, chosen
    mouse = read_mouse()
    local is_pointing, pointed, is_clicked
    if mouse and last and (mouse.x ~= last.x or mouse.y ~= last.y or mouse.pressed.left or mouse.released.left) then
      is_pointing, pointed = true, row_under(rows, look, mouse)
      -- A click counts as the button comes up, so a finger can slide to another row, or off the menu.
      if mouse.pressed.left then is_held = pointed ~= nil end
      is_clicked = is_held and pointed and mouse.released.left
    end

    local step = (menu.pressed("down") and 1 or 0) - (menu.pressed("up") and 1 or 0)
    chosen = ((pointed or chosen) - 1 + step) % #rows + 1
    if (step ~= 0 or chosen ~= before) and look.move_sound then snd.play(look.move_sound) end
    draw(rows, chosen, look, cursor)
    if menu.confirmed() or is_clicked then
      if look.choose_sound then snd.play(look.choose_sound) end
      return chosen
    elseif look.cancel and (menu.pressed("b") or mouse and mouse.pressed.right) then
      return nil
    end
    idle_frames = (menu.pressed() or is_pointing) and 0 or idle_frames + 1
  until look.idle and idle_frames >= look.idle
  return nil, "idle"
end

--- Holds this world until the player resumes or quits.
---@param options MenuOptions?
---@return boolean quit
function menu.pause(options)
  local look = with_defaults(options)
  local draw_more = look.draw
  look.idle = false
  function look.draw(row)
    gfx.backdrop({ tint = DARKENED, layer = 0 })
    gfx.text(look.title, look.x, look.y - HEADING_RISE, 0xFFFFFF, lettering(look, 2 * look.scale))
    if draw_more then draw_more(row) end
  end
  return os.run(function()
    -- The music and the cameras belong to the world, so they are back when this one ends.
    snd.pause("music")
    gfx.camera(ALL_LAYERS)
    return menu.choose({ look.resume, look.quit }, look) == 2
  end)
end

return menu
