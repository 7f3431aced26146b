---@meta _
-- luacheck: ignore 11 12 212 241
-- The player's save.

--- Plain data that lasts from one play to the next.
---@class everett.save
save = {}

-- Section: save

--- Replaces what is saved with plain data: nil, booleans, numbers, strings, and tables of these. All slots share 32
--- KiB, or 24 in a cart with a series. Anything else, or more than that, is an error that leaves the old save whole.
---@param value nil|boolean|number|string|table with no metatable, no table as a key and no cycle
---@param slot? string the name of a value that is saved apart from the others
function save.write(value, slot) end -- native save::slots::write

--- A fresh copy of what was saved, or nil at first. Save RAM that `save.write` did not write is an error.
---@param slot? string
---@return any
---@nodiscard
function save.read(slot) end -- native save::slots::read, read-only
