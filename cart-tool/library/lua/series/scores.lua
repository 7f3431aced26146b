-- Scores: a boolean, a real, or a list of scores.

local import, _, _ENV = ...
local values = import("values")

---@alias Score boolean|number|Score[]

--- Deeper than this, a list is taken to contain itself.
local MAX_DEPTH <const> = 16

local scores = {}

---@param score any
---@param depth integer
---@return boolean
local function is_score(score, depth)
  if type(score) == "number" then return score - score == 0 end
  if not values.is_list(score) then return type(score) == "boolean" end
  for _, item in ipairs(score) do
    if depth == MAX_DEPTH or not is_score(item, depth + 1) then return false end
  end
  return #score > 0
end

---@param score any
---@param what string names it in the error
function scores.check(score, what)
  if is_score(score, 0) then return end
  error(what .. " must be a boolean, a finite number or a list of such scores, not " .. values.show(score))
end

--- The part of a score that matters most: its first.
---@param score Score
---@return boolean|number
function scores.headline(score)
  while type(score) == "table" do score = score[1] end
  return score
end

--- A score as a player reads it.
---@param score Score
---@return string
function scores.text(score)
  if type(score) == "boolean" then return score and "Cleared" or "Not cleared" end
  if type(score) == "number" then
    return tostring(math.tointeger(score) or string.gsub(string.format("%.3f", score), "%.?0+$", ""))
  end
  local parts = {}
  for i, item in ipairs(score) do
    parts[i] = type(item) == "table" and "(" .. scores.text(item) .. ")" or scores.text(item)
  end
  return table.concat(parts, ", ")
end

--- A score in two lines, for the result page: whether the level was cleared or else the number, and then the rest.
---@param score Score
---@param version Version
---@return string headline
---@return string detail
function scores.report(score, version)
  local headline, detail = scores.headline(score), ""
  if version.describe then
    detail = version.describe(score)
    if type(detail) ~= "string" then error("'describe' must return a string, not " .. values.show(detail)) end
  elseif type(score) == "table" and #score > 1 then
    local label = type(headline) == "boolean" and "Score: " or "Also: "
    detail = label .. scores.text(table.move(score, 2, #score, 1, {}))
  end
  if type(headline) == "boolean" then return headline and "Level cleared!" or "Not this time", detail end
  return "Score: " .. scores.text(headline), detail
end

return scores
