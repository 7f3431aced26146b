-- The best score, saved.

local UNNAMED <const> = ""

local highscore = {}

---@return table
local function read()
  local saved = save.read()
  if saved == nil then saved = {} end
  if type(saved) ~= "table" then error("high scores need the save to be a table, not a " .. type(saved)) end
  saved.highscores = saved.highscores or {}
  return saved
end

---@param name string?
---@return number
function highscore.best(name)
  return read().highscores[name or UNNAMED] or 0
end

--- Saves a score if it is the highest so far, and says whether it was.
---@param score number
---@param name string?
---@return boolean
function highscore.submit(score, name)
  if type(score) ~= "number" then error("a score must be a number, not " .. type(score)) end
  local is_best = score > highscore.best(name)
  if is_best then
    local saved = read()
    saved.highscores[name or UNNAMED] = score
    save.write(saved)
  end
  return is_best
end

return highscore
