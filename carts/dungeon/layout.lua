-- One floor of a level, as a grid of cells. It never changes: all that does is in the run.

local floors = require("floors")
local path = require("path")
local plans = require("plans")

local SIDE, PITCH_X, PITCH_Y = 3, 12, 10
local LEFT, TOP, MIDDLE_X, MIDDLE_Y = 1, 2, 4, 3
local KINDS = { ["#"] = "rock", ["O"] = "pillar", ["~"] = "pool", [","] = "rug" }

---@class Place
---@field column integer
---@field row integer

---@class Layout
---@field floor Floor
---@field cells table<integer, string> by index; rock is left out
---@field things Thing[] as they are when the floor begins
---@field start Place
---@field torches table<integer, true> by index
local Layout = { COLUMNS = 35, ROWS = 30 }
Layout.__index = Layout

---@type Place[]
Layout.STEPS = { { column = 0, row = -1 }, { column = 1, row = 0 }, { column = 0, row = 1 }, { column = -1, row = 0 } }

--- The number by which tables know a cell. Rock runs all round the floor, so rows never meet.
---@param column integer
---@param row integer
---@return integer
function Layout.index(column, row)
  return row * Layout.COLUMNS + column
end

--- The steps between two places, if nothing were in the way.
---@param a Place
---@param b Place
---@return integer
function Layout.distance(a, b)
  return math.abs(a.column - b.column) + math.abs(a.row - b.row)
end

---@param column integer
---@param row integer
---@return "rock"|"floor"|"rug"|"pillar"|"pool"
function Layout:kind(column, row)
  return self.cells[Layout.index(column, row)] or "rock"
end

---@param column integer
---@param row integer
---@return boolean
function Layout:is_ground(column, row)
  local kind = self:kind(column, row)
  return kind == "floor" or kind == "rug"
end

--- Rock with a room below it shows its face. Other rock shows its top.
---@param column integer
---@param row integer
---@return boolean
function Layout:is_face(column, row)
  return self:kind(column, row) == "rock" and self:kind(column, row + 1) ~= "rock"
end

--- The cells that can be seen from a place, with the top of each wall whose face can.
---@param from Place
---@param radius number
---@return table<integer, number> distances by index
function Layout:view(from, radius)
  local function is_rock(column, row)
    return self.cells[Layout.index(column, row)] == nil
  end
  local distances = {}
  for _, cell in ipairs(path.field_of_view(is_rock, from.column, from.row, radius)) do
    local index = Layout.index(cell.column, cell.row)
    distances[index] = math.sqrt((cell.column - from.column) ^ 2 + (cell.row - from.row) ^ 2)
    if cell.row <= from.row and is_rock(cell.column, cell.row) and is_rock(cell.column, cell.row - 1) then
      distances[index - Layout.COLUMNS] = distances[index - Layout.COLUMNS] or distances[index] + 0.5
    end
  end
  return distances
end

---@param self Layout
---@param plan string[]
---@param role Role
---@param left integer
---@param top integer
local function add_room(self, plan, role, left, top)
  for line, text in ipairs(plan) do
    for place, mark in text:gmatch("()([^#])") do
      local column, row = left + place - 1, top + line - 1
      self.cells[Layout.index(column, row)] = KINDS[mark] or "floor"
      local kind = mark == "p" and "pot" or mark == "*" and role.feature or role[tonumber(mark)]
      if kind then
        local holds = mark == "*" and role.holds or nil
        table.insert(self.things, { kind = kind, column = column, row = row, holds = holds })
      end
      if line == 1 and math.abs(place - 1 - MIDDLE_X) == 1 then
        self.torches[Layout.index(column, row - 1)] = true
      end
    end
  end
  if role.is_start then
    self.start = { column = left + MIDDLE_X, row = top + MIDDLE_Y }
  end
end

--- Digs from the middle of a room to the middle of the next one up, or to the left.
---@param self Layout
---@param middle integer
---@param stride integer from one cell's index to the next
---@param length integer
local function add_passage(self, middle, stride, length)
  for index = middle - stride * length, middle, stride do
    self.cells[index] = self.cells[index] or "floor"
  end
end

---@param level Level
---@param depth integer
---@return Layout
function Layout.new(level, depth)
  local self = setmetatable({ floor = floors[depth], cells = {}, things = {}, torches = {} }, Layout)
  local choices = level[depth]
  for room, role in ipairs(choices.roles) do
    local across, down = (room - 1) % SIDE, (room - 1) // SIDE
    local left, top = LEFT + across * PITCH_X, TOP + down * PITCH_Y
    add_room(self, plans[(role + choices.shift) % #plans + 1], self.floor.roles[role], left, top)

    local doors = down == 0 and "left" or across == 0 and "up" or choices.doors[(down - 1) * (SIDE - 1) + across]
    local middle = Layout.index(left + MIDDLE_X, top + MIDDLE_Y)
    if across > 0 and doors ~= "up" then
      add_passage(self, middle, 1, PITCH_X)
    end
    if doors ~= "left" then
      add_passage(self, middle, Layout.COLUMNS, PITCH_Y)
    end
  end
  return self
end

return Layout
