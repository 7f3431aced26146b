---@meta highscore
-- luacheck: ignore 11 12 212 241

--- The best score, kept in the save's slot `"highscore"`.
local highscore = {}

-- Section: highscore

--- Returns the highest score so far, or 0.
---@param name? string lets each mode of your game have its own best score
---@return number
---@nodiscard
function highscore.best(name) end

--- Saves a score if it is the highest so far, and returns true if it was.
---@param score number
---@param name? string the mode, as for `highscore.best`
---@return boolean is_best
function highscore.submit(score, name) end

return highscore
