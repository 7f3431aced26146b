---@meta _
-- luacheck: ignore 11 12 212 241

-- Section: os

--- Calls `update` and then `draw` once in every frame, for ever. It is the simplest way to write a game.
---@param update fun(dt: number) receives the length of a frame, which is always 1/60 of a second
---@param draw? function
function os.loop(update, draw) end
