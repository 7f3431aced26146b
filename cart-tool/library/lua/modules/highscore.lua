-- The best score, saved.

local SLOT <const>, UNNAMED <const> = "highscore", ""

local highscore = {}

---@return table<string, number>
local function read()
  return save.read(SLOT) or {}
end

---@param name string?
---@return number
function highscore.best(name)
  return read()[name or UNNAMED] or 0
end

--- Saves a score if it is the highest so far, and says whether it was.
---@param score number
---@param name string?
---@return boolean
function highscore.submit(score, name)
  if type(score) ~= "number" then error("a score must be a number, not " .. type(score)) end
  local is_best = score > highscore.best(name)
  if is_best then
    local scores = read()
    scores[name or UNNAMED] = score
    save.write(scores, SLOT)
  end
  return is_best
end

return highscore
