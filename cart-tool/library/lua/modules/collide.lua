-- Things that overlap, and boxes that move among tiles.

local abs, floor, max = math.abs, math.floor, math.max

--- How far into a cell an edge may be without counting, since one that was put against it is there only to rounding.
local SKIN <const> = 1e-6

--- A box, a circle or a point, by its centre.
---@class Thing
---@field x number
---@field y number
---@field w number?
---@field h number?
---@field r number?
---@field spent any

local collide = {}

---@param a Thing
---@param b Thing
---@return boolean
local function overlap(a, b)
  local gap_x = abs(a.x - b.x) - ((a.w or 0) + (b.w or 0)) / 2
  local gap_y = abs(a.y - b.y) - ((a.h or 0) + (b.h or 0)) / 2
  local reach = (a.r or 0) + (b.r or 0)
  if gap_x >= reach or gap_y >= reach then return false end
  return gap_x < 0 or gap_y < 0 or gap_x * gap_x + gap_y * gap_y < reach * reach
end
collide.overlap = overlap

--- The first other thing of a list that overlaps one and is not `spent`.
---@generic T: Thing
---@param thing Thing
---@param list T[]
---@return T?
function collide.first(thing, list)
  -- One thing in a list's place would pass for an empty list, and never be hit.
  if not list or not list[1] and rawget(list, "x") then
    error("collide.first needs a list of things, as os.read gives")
  end
  for i = 1, #list do
    local other = list[i] --[[@as Thing]]
    if other ~= thing and not other.spent and overlap(thing, other) then return other end
  end
  return nil
end

---@class Grid
---@field kind_of fun(column: integer, row: integer): any
---@field tile_width number
---@field tile_height number
---@field x number the left of column 0
---@field y number the top of row 0
---@field columns integer? those of a map, for `path`
---@field rows integer?
---@field first_column integer?
---@field first_row integer?
local Grid = {}
Grid.__index = Grid

---@param kind_of fun(column: integer, row: integer): any
---@param tile_width number
---@param tile_height number?
---@return Grid
function collide.grid(kind_of, tile_width, tile_height)
  tile_height = tile_height or tile_width
  if type(kind_of) ~= "function" then error("a grid needs a function that gives a cell's kind") end
  if not (math.type(tile_width) and math.type(tile_height) and tile_width > 0 and tile_height > 0) then
    error("a grid's tiles need a size above 0")
  end
  return setmetatable({ kind_of = kind_of, tile_width = tile_width, tile_height = tile_height, x = 0, y = 0 }, Grid)
end

---@param name string|everett.MadeMap
---@param layer string|integer
---@param kinds table<integer, any>?
---@return Grid
function collide.map(name, layer, kinds)
  if kinds ~= nil and type(kinds) ~= "table" then error("kinds must be a table, such as { [3] = 'solid' }") end
  local function kind_of(column, row)
    if kinds or type(name) == "table" then
      local tile = map.get(name, layer, column, row)
      return tile and (kinds == nil and "solid" or kinds and kinds[tile] or nil)
    end
    local _, value_name = map.value(name, layer, column, row)
    if value_name and value_name ~= "" then return value_name end
    local tile = map.tile(name, (map.get(name, layer, column, row)))
    if not tile then return nil end
    local properties = tile.properties
    return properties.solid and "solid" or properties.one_way and "one_way" or tile.class ~= "" and tile.class or nil
  end
  kind_of(0, 0) -- so that a wrong name is an error now
  local whole = map.info(name)
  for position, info in ipairs(whole.layers) do
    if layer == position or layer == info.name then
      local grid = collide.grid(kind_of, info.tile_width, info.tile_height)
      grid.x, grid.y, grid.columns, grid.rows = info.x, info.y, info.columns, info.rows
      grid.first_column, grid.first_row = floor(whole.x / info.tile_width), floor(whole.y / info.tile_height)
      return grid
    end
  end
  error(("the map '%s' has no layer '%s'"):format(name, layer))
end

--- The first and last of the columns or rows that a span overlaps.
---@param middle number
---@param half number
---@param size number
---@return integer, integer
local function span(middle, half, size)
  local first = floor((middle - half + SKIN) / size)
  return first, max(first, floor((middle + half - SKIN) / size))
end

--- Half a thing's width and height. A circle counts as the box round it.
---@param box Thing
---@return number, number
local function halves(box)
  local r = box.r or 0
  return (box.w or 0) / 2 + r, (box.h or 0) / 2 + r
end

--- The columns or rows that the leading edge of a span enters as it moves, as the three numbers of a `for`.
---@param middle number
---@param half number
---@param move number
---@param size number
---@return integer first, integer last, integer step
local function entered(middle, half, move, size)
  local step = move < 0 and -1 or 1
  local edge = middle + step * (half - SKIN)
  return floor(edge / size) + step, floor((edge + move) / size), step
end

--- Whichever of two columns or rows is nearer to a coordinate, in cells. The first may be missing.
---@param best integer?
---@param line integer
---@param middle number
---@return integer
local function nearer(best, line, middle)
  return best and abs(best + 0.5 - middle) <= abs(line + 0.5 - middle) and best or line
end

---@param box Thing
---@param dx number
---@return integer? column of the cell that stopped it
---@return integer? row
function Grid:move_x(box, dx)
  local kind_of, width, y = self.kind_of, self.tile_width, box.y - self.y
  local half_width, half_height = halves(box)
  local top, bottom = span(y, half_height, self.tile_height)
  local first, last, step = entered(box.x - self.x, half_width, dx, width)
  for column = first, last, step do
    local hit
    for row = top, bottom do
      local kind = kind_of(column, row)
      if kind == "solid" or kind == true then hit = nearer(hit, row, y / self.tile_height) end
    end
    if hit then
      box.x = self.x + (column + 0.5) * width - step * (width / 2 + half_width)
      return column, hit
    end
  end
  box.x = box.x + dx
  return nil
end

---@param box Thing
---@param dy number
---@param drop boolean? whether to fall through one-way cells
---@return integer? column of the cell that stopped it
---@return integer? row
function Grid:move_y(box, dy, drop)
  local kind_of, height, x = self.kind_of, self.tile_height, box.x - self.x
  local half_width, half_height = halves(box)
  local left, right = span(x, half_width, self.tile_width)
  local first, last, step = entered(box.y - self.y, half_height, dy, height)
  local lands = dy > 0 and not drop
  for row = first, last, step do
    local hit
    for column = left, right do
      local kind = kind_of(column, row)
      if kind == "solid" or kind == true or lands and kind == "one_way" then
        hit = nearer(hit, column, x / self.tile_width)
      end
    end
    if hit then
      box.y = self.y + (row + 0.5) * height - step * (height / 2 + half_height)
      return hit, row
    end
  end
  box.y = box.y + dy
  return nil
end

---@param box Thing
---@param dx number
---@param dy number
---@return boolean stopped_x
---@return boolean stopped_y
function Grid:move(box, dx, dy)
  local stopped_x = self:move_x(box, dx) ~= nil
  return stopped_x, self:move_y(box, dy) ~= nil
end

---@param x number
---@param y number
---@return any kind
---@return integer column
---@return integer row
function Grid:at(x, y)
  local column, row = floor((x - self.x) / self.tile_width), floor((y - self.y) / self.tile_height)
  return self.kind_of(column, row), column, row
end

---@param box Thing
---@param kind any
---@return integer? column of a cell of that kind that the box overlaps
---@return integer? row
function Grid:touches(box, kind)
  local half_width, half_height = halves(box)
  local left, right = span(box.x - self.x, half_width, self.tile_width)
  local top, bottom = span(box.y - self.y, half_height, self.tile_height)
  for row = top, bottom do
    for column = left, right do
      local found = self.kind_of(column, row)
      if found == kind or found == true and kind == "solid" then return column, row end
    end
  end
  return nil
end

return collide
