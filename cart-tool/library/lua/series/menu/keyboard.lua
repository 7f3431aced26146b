-- The page on which a code is typed with the pad, the mouse or the keyboard, or pasted.

local import, _, _ENV = ...
local look, screens, versions = import("look"), import("screens"), import("versions")

local KEYS <const> = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
local COLUMNS <const>, ROWS <const> = 8, 4
local HINTS <const> = { "a", "Type", "b", "Erase", "start", "Play", "select", "Back" }
local ADVICE <const> = "Type the code of any level. For O use 0, and for I or L use 1."

--- The level of a code, if it has one that can be decoded: an infinite enumeration has numbers past its limits.
---@param typed string
---@return Address?
---@return string? message
local function find(typed)
  local address, message = versions.locate(typed)
  if address and not pcall(address.version.levels.decode, address.number) then
    return nil, "this game cannot build that level"
  end
  return address, message
end

--- The symbols in what was typed or pasted. Dashes and spaces are dropped.
---@param text string
---@return string
local function symbols(text)
  text = string.gsub(string.upper(text), "[OIL]", { O = "0", I = "1", L = "1" })
  return (string.gsub(text, "[^0-9A-Z]", ""))
end

--- Runs the page until the player goes back.
---@param play fun(code: string)
return function(play)
  local typed, column, row = "", 2, 1
  local address, complaint
  while true do
    look.page("Enter a code", HINTS)
    look.keyboard(string.gsub(typed, "....", "%0-"), KEYS, COLUMNS, row * COLUMNS + column)
    if address then
      look.card(address.code, "Ready to play", look.GREEN)
    else
      look.card(nil, complaint and string.gsub(complaint, "^.", string.upper) .. "." or ADVICE, complaint and look.RED)
    end

    os.typing()
    local input = screens.next_frame(HINTS)
    local pressed, mouse, keys = input.pressed, input.mouse, os.typing()
    if keys.text ~= "" or keys.repeated.backspace then
      typed = string.sub(typed, 1, keys.repeated.backspace and -2 or -1) .. symbols(keys.text)
      address, complaint = find(typed), nil
    end
    column, row = (column + input.dx) % COLUMNS, (row + input.dy) % ROWS
    local pointed = mouse and look.key_at(KEYS, COLUMNS, mouse.x, mouse.y)
    if mouse and pointed then
      column, row = pointed % COLUMNS, pointed // COLUMNS
      if mouse.pressed.left then pressed = { a = true } end
    end
    if pressed.select or keys.pressed.escape or pressed.b and typed == "" then
      return
    elseif pressed.a or pressed.b then
      local key = row * COLUMNS + column + 1
      typed = pressed.a and typed .. string.sub(KEYS, key, key) or string.sub(typed, 1, -2)
      address, complaint = find(typed), nil
    elseif pressed.start or keys.pressed.enter or keys.pressed.kpenter then
      address, complaint = find(typed)
      if address then play(address.code) end
    end
  end
end
