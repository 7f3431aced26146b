---@meta _
-- luacheck: ignore 11 12 212 241
-- The player's save.

--- Plain data that lasts from one play to the next.
---@class everett.save
save = {}

--- Replaces the save. It has room for 32 KiB, or 24 in a cart with a series.
---@param value nil|boolean|number|string|table with no metatable, no table as a key and no cycle
function save.write(value) end

--- A fresh copy of what was saved, or nil at first.
---@return any
---@nodiscard
function save.read() end
