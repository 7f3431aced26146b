-- What a level is: a landscape, and eleven corners round a centre, like the ends of a wheel's spokes. Each has its own
-- direction from that centre, so every number is a closed track that never crosses itself.
-- Players keep codes, so neither this enumeration nor track.lua's shapes may change: a new idea is a new version.

---@class Corner
---@field reach integer how far it is from the centre
---@field rise integer how high it is

---@class Level
---@field theme string
---@field is_clockwise boolean
---@field corners Corner[]

local CORNERS, REACHES = 11, 4
--- The least and the most by which a corner's reach differs from that of the one before.
local SWINGS = { flowing = { 0, 1 }, twisty = { 1, 2 }, wild = { 2, 3 } }

local levels = { THEMES = { "coast", "canyon", "aurora" }, BENDS = { "twisty", "flowing", "wild" } }

levels.ALL = enum.record({
  theme = enum.of(levels.THEMES),
  is_clockwise = enum.of({ true, false }),
  corners = enum.array(enum.record({ reach = enum.range(1, REACHES), rise = enum.range(0, 2) }), CORNERS),
})

---@param params { theme: string, bends: string }
---@return Level
function levels.generate(params)
  local level, least, most = levels.ALL:random(), table.unpack(SWINGS[params.bends])
  level.theme = params.theme
  for i = 2, CORNERS do
    local corner = level.corners[i]
    repeat
      corner.reach = math.random(REACHES)
      local swing = math.abs(corner.reach - level.corners[i - 1].reach)
    until swing >= least and swing <= most
  end
  return level
end

return levels
