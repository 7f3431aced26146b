---@meta ui
-- luacheck: ignore 11 12 212 241

--- Options that every call takes. False stands for none.
---@class everett.Theme
---@field spr? everett.Sprite|false the panel's nine-slice picture; without one, it is a plain box
---@field slice? string|false the slice of `spr` that holds that picture
---@field border? integer|false the width of that picture's corners; its slice's, or else a third of it, by default
---@field tile? boolean repeats that picture's edges and middle, where they would be stretched
---@field fill? integer|false the colour of a plain box
---@field edge? integer|false the colour of its outline
---@field alpha? number the panel's opacity
---@field padding? integer the pixels between a panel's side and what is in it
---@field row_height? integer|false of a list's rows; 20 by default in a game with a mouse, and otherwise the font's
---@field font? string|false
---@field scale? integer
---@field color? integer of text
---@field accent? integer the colour of titles and of what is chosen
---@field shadow? integer|false
---@field markup? boolean true by default
---@field layer? integer
---@field z? number
---@field speed? number the characters of dialogue that appear in a frame
---@field type_sound? string|false
---@field move_sound? string|false
---@field choose_sound? string|false
---@field pause? boolean holds this world meanwhile, and shows its last picture
---@field draw? fun(current: any)|false is called in each frame, first

---@class everett.SayOptions: everett.Theme
---@field x? number the box's top left; it is at the bottom of the screen by default
---@field y? number
---@field w? number
---@field lines? integer of a page
---@field name? string the speaker's
---@field portrait? everett.Sprite
---@field choices? string[] offered after the last page
---@field cancel? boolean whether the player may choose none

---@class everett.ListOptions: everett.Theme
---@field x? number the panel's top left; it is in the middle of the screen by default
---@field y? number
---@field w? number that of the widest row by default
---@field lines? integer the rows that show at once
---@field title? string
---@field chosen? integer the row to start on
---@field cancel? boolean whether the player may choose none; true by default
---@field idle? integer it gives up after so many frames in which the player does nothing

---@class everett.InputOptions: everett.Theme
---@field x? number the panel's top left; it is in the middle of the screen by default
---@field y? number
---@field text? string what is there at first
---@field length? integer the most characters
---@field keys? string|string[] the characters of the keys on the screen, or of each page of them
---@field done? string the label of the key that ends it
---@field cancel? boolean whether the player may give no answer; true by default

--- Panels, dialogue, lists and text entry.
local ui = {}

-- Section: ui

--- A table of options for every call, unless the call gives its own. It is empty at first.
---@type everett.Theme
ui.theme = {}

--- Draws an empty panel for this frame, with its top left at `x`, `y`.
---@param x number
---@param y number
---@param w number
---@param h number
---@param options? everett.Theme
function ui.panel(x, y, w, h, options) end

--- Types a text out in a box, a page at a time, and waits until the player has read it.
---@param text string
---@param options? everett.SayOptions
---@return integer? choice the number of one of the `choices`
function ui.say(text, options) end

--- Shows a list that scrolls, and waits until a row is chosen.
---@param rows string[]
---@param options? everett.ListOptions
---@return integer? row nil if it was cancelled or left `idle`
---@return "idle"? reason `"idle"` in the second case
function ui.list(rows, options) end

--- Shows a text field with keys under it, and waits until the player has typed an answer.
---@param title string
---@param options? everett.InputOptions
---@return string? text nil if it was cancelled
function ui.input(title, options) end

return ui
