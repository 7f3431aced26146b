-- Every maze has a number, and every number is a good maze.
--
-- Hedges run between posts. In a season's plan some posts are trunks and the rest are branches, and a level says only
-- which of its neighbouring trunks each branch is joined to:
--
--     + O +      +-O-+      + O-+
--     O + O      O-+ O      | |        and so on
--                           O + O
--
-- A branch has just one hedge, so it is always the loose end of a bush. It follows that:
--
--   * no ring of hedges can close, so every berry can be reached, and there is a loop round every bush;
--   * no three hedges join end to end, so there is no dead end;
--   * each hedge belongs to one branch, so different numbers are different mazes.

local compass = require("compass")
local seasons = require("seasons")

local TRUNK, BRANCH = "O", "+"
local CANDIDATES = 12

---@class Level
---@field season integer its place in seasons.lua
---@field joins string[] for each branch, in reading order, the direction of its hedge

local levels = {}

--- The branches of a season's plan, in reading order. Posts count from 0.
---@param season Season
---@return { column: integer, row: integer }[]
function levels.branches(season)
  local branches = {}
  for line, text in ipairs(season.plan) do
    for place = 1, #text do
      if text:sub(place, place) == BRANCH then
        branches[#branches + 1] = { column = place - 1, row = line - 1 }
      end
    end
  end
  return branches
end

---@param season Season
---@return table enumeration of a level's `joins`
local function all_joins(season)
  local choices = {}
  for index, branch in ipairs(levels.branches(season)) do
    local names = {}
    for _, direction in ipairs(compass) do
      local line, place = branch.row + direction.dy + 1, branch.column + direction.dx + 1
      if season.plan[line]:sub(place, place) == TRUNK then
        names[#names + 1] = direction.name
      end
    end
    choices[index] = enum.of(names)
  end
  return enum.tuple(table.unpack(choices))
end

--- The more trunks have a hedge, the fewer stand alone, and the more winding the paths are.
---@param level Level
---@return integer
local function trunks_joined(level)
  local seen, count = {}, 0
  for index, branch in ipairs(levels.branches(seasons[level.season])) do
    local direction = compass[level.joins[index]]
    local trunk = (branch.column + direction.dx) .. "," .. (branch.row + direction.dy)
    count = count + (seen[trunk] and 0 or 1)
    seen[trunk] = true
  end
  return count
end

local joins, season_named = {}, {}
levels.SEASON_NAMES = {}
for index, season in ipairs(seasons) do
  joins[index], season_named[season.name], levels.SEASON_NAMES[index] = all_joins(season), index, season.name
end

levels.ALL = enum.map(enum.concat(table.unpack(joins)), function(pair)
  return { season = pair[1], joins = pair[2] }
end, function(level)
  return { level.season, level.joins }
end)

--- The most winding of a few random mazes.
---@param params { season: string }
---@return Level
function levels.generate(params)
  local season, best = season_named[params.season], nil
  for _ = 1, CANDIDATES do
    local level = { season = season, joins = joins[season]:random() }
    if not best or trunks_joined(level) > trunks_joined(best) then
      best = level
    end
  end
  return best --[[@as Level]]
end

return levels
