---@meta menu
-- luacheck: ignore 11 12 212 241

---@alias everett.Button "up"|"down"|"left"|"right"|"a"|"b"|"x"|"y"|"l"|"r"|"start"|"select"

---@class everett.MenuOptions
---@field x? number the middle of the first row's top
---@field y? number
---@field color? integer of the chosen row
---@field dim? integer the colour of the others
---@field shadow? integer
---@field font? string
---@field scale? integer
---@field layer? integer
---@field cursor? everett.Sprite beside the chosen row
---@field move_sound? string
---@field choose_sound? string
---@field draw? fun(row: integer) is called in each frame, first, with the chosen row's number
---@field idle? integer for `choose`: it returns nil after so many frames with no press
---@field chosen? integer the row to start on
---@field cancel? boolean whether `{b}` or a right click leaves the menu with no choice
---@field title? string for `pause`: its heading
---@field resume? string for `pause`: the text of its first row
---@field quit? string for `pause`: the text of its second row

--- Menus and the pause screen.
local menu = {}

-- Section: menu

--- Whether any of the buttons has just gone down on any pad. With no arguments, any button counts.
---@param ... everett.Button
---@return boolean
---@nodiscard
function menu.pressed(...) end

--- Whether the button `a` or `start` has just gone down on any pad.
---@return boolean
---@nodiscard
function menu.confirmed() end

--- Whether the mouse's left button, or a finger, has just gone down: anywhere, or in that rectangle of the screen. It
--- is always false in a game without `mouse = true`.
---@param x? number
---@param y? number
---@param w? number
---@param h? number
---@return boolean
---@nodiscard
function menu.clicked(x, y, w, h) end

--- Shows a list of texts, and waits until the player chooses one.
---@param rows string[]
---@param options? everett.MenuOptions
---@return integer row nil only if it was cancelled or left `idle`
---@return "idle"? reason `"idle"` in the second case
function menu.choose(rows, options) end

--- Freezes this world and its music, and offers Resume and Quit over its darkened picture.
---@param options? everett.MenuOptions
---@return boolean quit true if the player chose Quit
function menu.pause(options) end

return menu
