-- A run on one of its floors: what stands where, and what the hero can see.

local Layout = require("layout")

local LEAST_REACH, MOST_REACH, BRIGHT_OIL = 2.5, 7, 120
local LOOSE = { coin = true, key = true, oil = true, flame = true }

---@class Board
---@field run Run
---@field layout Layout
---@field view table<integer, number> the distance of each cell that is in sight, by index
local Board = {}
Board.__index = Board

---@param run Run
---@param layout Layout
---@return Board
function Board.new(run, layout)
  local self = setmetatable({ run = run, layout = layout }, Board)
  self:look()
  return self
end

--- How many cells the lantern lights.
---@return number
function Board:reach()
  return LEAST_REACH + (MOST_REACH - LEAST_REACH) * math.min(1, self.run.oil / BRIGHT_OIL)
end

function Board:look()
  self.view = self.layout:view(self.run.hero, self:reach())
  for index in pairs(self.view) do
    self.run.seen[index] = true
  end
end

---@param place Place
---@return boolean
function Board:sees(place)
  return self.view[Layout.index(place.column, place.row)] ~= nil
end

---@param place Place
---@return boolean
function Board:has_seen(place)
  return self.run.seen[Layout.index(place.column, place.row)] == true
end

--- Whether a thing is picked up by walking onto it.
---@param thing Thing
---@return boolean
function Board.is_loose(thing)
  return LOOSE[thing.kind] == true
end

--- The things that are in the way.
---@return table<integer, Thing> by index
function Board:obstacles()
  local obstacles = {}
  for _, thing in ipairs(self.run.things) do
    if not (thing.is_gone or LOOSE[thing.kind]) then
      obstacles[Layout.index(thing.column, thing.row)] = thing
    end
  end
  return obstacles
end

--- The living foes that are in sight.
---@return Thing[]
function Board:foes()
  local foes = {}
  for _, thing in ipairs(self.run.things) do
    if thing.hearts and not thing.is_gone and self:sees(thing) then
      foes[#foes + 1] = thing
    end
  end
  return foes
end

--- The cells that are about to be struck.
---@return table<integer, Thing[]> foes that aim at each, by index
function Board:dangers()
  local dangers = {}
  for _, thing in ipairs(self.run.things) do
    for _, cell in ipairs(not thing.is_gone and thing.aim or {}) do
      local index = Layout.index(cell.column, cell.row)
      dangers[index] = dangers[index] or {}
      table.insert(dangers[index], thing)
    end
  end
  return dangers
end

return Board
