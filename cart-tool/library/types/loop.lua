---@meta _
-- luacheck: ignore 11 12 212 241

-- Section: os

--- Calls `update` and then `draw` once a frame, for ever. It is the shortest way to a first game.
---@param update fun(dt: number) it is given the frame's length, 1/60 of a second
---@param draw? function
function os.loop(update, draw) end
