---@meta highscore
-- luacheck: ignore 11 12 212 241

--- The best score, kept in the save's slot `"highscore"`.
local highscore = {}

-- Section: highscore

--- The highest score so far, or 0.
---@param name? string keeps the scores of a mode apart
---@return number
---@nodiscard
function highscore.best(name) end

--- Saves a score if it is the highest so far.
---@param score number
---@param name? string keeps the scores of a mode apart
---@return boolean is_best
function highscore.submit(score, name) end

return highscore
