-- Lays a level out as cells and things. It touches no device, so the game, the preview and the bot all use it.

local collide = require("collide")
local pieces = require("pieces")
local style = require("style")
local themes = require("themes")

---@alias Cell "solid"|"one_way"|"thorns"|"spring"
---@alias Point { x: number, y: number }

---@class Course
---@field name string its theme's
---@field theme Theme
---@field columns table<integer, table<integer, Cell>> from 0, as are their rows
---@field width integer in columns
---@field grid table
---@field landings Point[] the safe floor before each piece, and last the beacon's
---@field embers Point[]
---@field haunts Haunt[]

local TILE, ROWS, LOWEST_FLOOR = style.TILE, 16, 13
local START_COLUMNS, LANDING_COLUMNS, END_COLUMNS = 4, 3, 9
local ROOF = { 1, 1, 2, 2, 2, 1, 1, 1, 0, 0, 1, 2, 2, 1, 0, 0, 0 } -- the last row of rock, repeating
local PATROL_COLUMNS = 2 -- to each side
local CELLS = { ["#"] = "solid", ["%"] = "solid", ["="] = "one_way", ["^"] = "thorns", ["*"] = "spring" }
local ROLES = { w = "walker", p = "prickler", f = "floater" }

---@param cells table<integer, Cell>
---@param top integer
---@param bottom integer
local function fill(cells, top, bottom)
  for row = top, bottom do
    cells[row] = "solid"
  end
end

---@param course Course
---@return table<integer, Cell>
local function add_column(course)
  local cells = {}
  if course.theme.has_roof then
    fill(cells, 0, ROOF[course.width % #ROOF + 1])
  end
  course.columns[course.width], course.width = cells, course.width + 1
  return cells
end

---@param course Course
---@param floor integer
---@param columns integer
---@return Point middle
local function add_floor(course, floor, columns)
  for _ = 1, columns do
    fill(add_column(course), floor, ROWS - 1)
  end
  return { x = (course.width - columns / 2) * TILE, y = floor * TILE }
end

--- The x at which a creature turns: before a wall, a change of footing, or the end of its piece.
---@param piece Piece
---@param i integer
---@param line integer
---@param direction integer
---@return integer pixels from where it starts
local function reach(piece, i, line, direction)
  local footing, steps = CELLS[piece[line + 1]:sub(i, i)], 0
  for j = i + direction, i + direction * PATROL_COLUMNS, direction do
    if j <= 1 or j >= #piece[line] or CELLS[piece[line]:sub(j, j)] or CELLS[piece[line + 1]:sub(j, j)] ~= footing then
      break
    end
    steps = steps + 1
  end
  return direction * steps * TILE
end

---@param course Course
---@param piece Piece
---@param floor integer
---@param peril integer
local function add_piece(course, piece, floor, peril)
  for i = 1, #piece[1] do
    local cells, x = add_column(course), (course.width - 0.5) * TILE
    for line, text in ipairs(piece) do
      local mark, row = text:sub(i, i), floor - #piece + line
      local role, y = ROLES[peril > 1 and mark:lower() or mark], (row + 0.5) * TILE
      if mark == "%" and line == 1 then
        fill(cells, 0, row)
      elseif mark == "#" and row == floor then
        fill(cells, row, ROWS - 1)
      elseif CELLS[mark] then
        cells[row] = CELLS[mark]
      elseif mark == "o" then
        table.insert(course.embers, { x = x, y = y })
      elseif role then
        local left, right = x + reach(piece, i, line, -1), x + reach(piece, i, line, 1)
        table.insert(course.haunts, { role = role, x = x, y = y, left = left, right = right, is_hurried = peril > 2 })
      end
    end
  end
end

---@param course Course
---@return table grid with walls at both ends, and a lid on water and on caves
local function grid_of(course)
  local columns, has_lid = course.columns, course.theme.is_flooded or course.theme.has_roof
  return collide.grid(function(column, row)
    local cells = columns[column]
    return (not cells or has_lid and row < 0) and "solid" or cells[row]
  end, TILE)
end

---@param level Level
---@return Course
return function(level)
  local course = { name = level.theme, theme = themes[level.theme], width = 0 }
  course.columns, course.landings, course.embers, course.haunts = {}, {}, {}, {}
  local floor = LOWEST_FLOOR - level.stretches[1].rise
  add_floor(course, floor, START_COLUMNS)
  for i, stretch in ipairs(level.stretches) do
    floor = LOWEST_FLOOR - stretch.rise
    course.landings[i] = add_floor(course, floor, LANDING_COLUMNS)
    add_piece(course, pieces[level.theme][stretch.piece], floor, stretch.peril)
  end
  table.insert(course.landings, add_floor(course, floor, END_COLUMNS))
  course.grid = grid_of(course)
  return course
end
