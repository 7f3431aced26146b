---@meta _
-- luacheck: ignore 11 12 212 241
-- The player's save.

--- Plain data that lasts from one play to the next.
---@class everett.save
save = {}

-- Section: save

--- Saves a value, replacing the previous one. It can be nil, a boolean, a number, a string, or a table of these. All
--- slots together can hold 32 KiB, or 24 KiB in a game with a series. If a value cannot be saved, you get an error and
--- the old save is kept.
---@param value nil|boolean|number|string|table tables must have no metatable, no table as a key and no cycle
---@param slot? string a name under which to save a separate value
function save.write(value, slot) end -- native save::slots::write

--- Returns a new copy of the saved value, or nil if nothing has been saved. It is an error if save RAM holds something
--- that `save.write` did not write.
---@param slot? string
---@return any
---@nodiscard
function save.read(slot) end -- native save::slots::read, read-only
