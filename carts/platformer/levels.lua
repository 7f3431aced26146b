-- What a level is: a theme and seven stretches. Players keep codes, so neither this enumeration nor the pieces may
-- change: a new idea is a new version. The generator may change, as it only chooses among the levels.

local pieces = require("pieces")

---@class Stretch
---@field piece integer its place in the theme's list of pieces
---@field rise integer the height of its floor in tiles. Any difference of two is lower than a jump
---@field peril integer 2 adds creatures, and 3 also hurries them

---@class Level
---@field theme string
---@field stretches Stretch[]

local STRETCHES, PIECES = 7, 12
local RISE = enum.range(0, 2)

-- The pieces are listed from gentle to fierce, so a difficulty is a part of that list.
local MENUS = {
  easy = { first = 1, last = 7, peril = enum.range(1, 1) },
  normal = { first = 2, last = 10, peril = enum.range(1, 2) },
  hard = { first = 5, last = 12, peril = enum.range(2, 3) },
}

local levels = { THEMES = { "overworld", "cave", "underwater" }, DIFFICULTIES = { "easy", "normal", "hard" } }

for _, theme in ipairs(levels.THEMES) do
  assert(#pieces[theme] == PIECES, "every theme needs the same number of pieces")
end

local STRETCH = enum.record({ piece = enum.range(1, PIECES), rise = RISE, peril = enum.range(1, 3) })
levels.ALL = enum.record({ theme = enum.of(levels.THEMES), stretches = enum.array(STRETCH, STRETCHES) })

--- Deals pieces like cards, so that none comes twice.
---@param params { theme: string, difficulty: string }
---@return Level
function levels.generate(params)
  local menu, stretches = MENUS[params.difficulty], {}
  local deal = enum.permutations(menu.last - menu.first + 1):random()
  for i = 1, STRETCHES do
    stretches[i] = { piece = menu.first + deal[i] - 1, rise = RISE:random(), peril = menu.peril:random() }
  end
  return { theme = params.theme, stretches = stretches }
end

return levels
