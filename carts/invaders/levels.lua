-- What a level is, in each version. Players keep codes, so these enumerations must never change: a new idea is a new
-- version. The generators may change, as they only choose among the levels.

local species = require("species")

---@class Level
---@field theme string
---@field formation integer[] a row's five bits say which columns are manned, from the middle out to both sides
---@field guards integer the invader of the two upper rows, which takes two hits
---@field troops integer the invader of the two lower rows
---@field movement string a key of movements.lua
---@field pace integer
---@field fury integer how often bombs fall
---@field shields { count: integer, shape: string }
---@field divers integer? how often invaders leave the formation
---@field mothership integer? the invader that comes when the rest are gone

---@class Edition
---@field levels table an enumeration of Levels
---@field generate fun(params: { theme: string, difficulty: string }): Level

local CLASSIC = {
  theme = enum.of({ "space", "underwater", "volcano" }),
  formation = enum.array(enum.range(1, 31), 4), -- from 1, so that no row is empty
  guards = species.ALL,
  troops = species.ALL,
  movement = enum.of({ "march", "ripple", "orbit" }),
  pace = enum.range(1, 4),
  fury = enum.range(1, 4),
  shields = enum.record({ count = enum.range(1, 4), shape = enum.of({ "arch", "wedge", "wall" }) }),
}

local MOTHERSHIP = { divers = enum.range(1, 4), mothership = species.ALL }
for name, field in pairs(CLASSIC) do
  MOTHERSHIP[name] = field
end

local DIFFICULTIES = {
  easy = { threat = enum.range(1, 2), shields = enum.range(3, 4), manned = 0.55 },
  normal = { threat = enum.range(2, 3), shields = enum.range(2, 4), manned = 0.7 },
  hard = { threat = enum.range(3, 4), shields = enum.range(1, 2), manned = 0.85 },
}

---@param manned number the chance of each column
---@return integer
local function random_row(manned)
  local row = 0
  for bit = 0, 4 do
    row = row | (math.random() < manned and 1 << bit or 0)
  end
  return math.max(row, 1)
end

---@param fields table<string, table>
---@return Edition
local function edition(fields)
  local levels = enum.record(fields)

  --- Starts from any level, and replaces what the parameters have a say in.
  local function generate(params)
    local level, difficulty = levels:random(), DIFFICULTIES[params.difficulty]
    level.theme = params.theme
    level.pace, level.fury = difficulty.threat:random(), difficulty.threat:random()
    level.divers = level.divers and difficulty.threat:random()
    level.shields.count = difficulty.shields:random()
    for row in ipairs(level.formation) do
      level.formation[row] = random_row(difficulty.manned)
    end
    return level
  end

  return { levels = levels, generate = generate }
end

return { CLASSIC = edition(CLASSIC), MOTHERSHIP = edition(MOTHERSHIP) }
