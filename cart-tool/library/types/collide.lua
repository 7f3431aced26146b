---@meta collide
-- luacheck: ignore 11 12 212 241

--- `x` and `y` are its centre. With `w` and `h` it is a box, with `r` a circle, and with neither a point.
---@class everett.Thing
---@field x number
---@field y number
---@field w? number
---@field h? number
---@field r? number
---@field spent? any `collide.first` skips a thing in which this is set

--- Cells of the kind `"solid"` or `true` stop a box, and `"one_way"` ones stop a box that falls onto them.
---@class everett.Grid
---@field kind_of fun(column: integer, row: integer): any
---@field tile_width number
---@field tile_height number
---@field x number the left of column 0
---@field y number the top of row 0
---@field columns? integer with `rows`, the size outside which `path` takes every cell for a wall
---@field rows? integer
---@field first_column? integer where those start, by default 0
---@field first_row? integer
local grid = {}

-- Section: grids

--- Moves a box horizontally and then vertically, stopping it at walls. It changes the box's `x` and `y`, and tells you
--- in which directions the box was stopped.
---@param box everett.Thing|table
---@param dx number
---@param dy number
---@return boolean stopped_x
---@return boolean stopped_y
function grid:move(box, dx, dy) end

--- Moves a box horizontally. If a wall stops it, you get the cell that it hit, or the one nearest the box's middle if
--- it hit several.
---@param box everett.Thing|table
---@param dx number
---@return integer? column
---@return integer row
function grid:move_x(box, dx) end

--- Moves a box vertically. If a wall or a platform stops it, you get the cell that it hit, as for `move_x`.
---@param box everett.Thing|table
---@param dy number
---@param drop? boolean true lets it fall through one-way platforms
---@return integer? column
---@return integer row
function grid:move_y(box, dy, drop) end

--- Finds the cell that contains a point.
---@param x number
---@param y number
---@return any kind
---@return integer column
---@return integer row
---@nodiscard
function grid:at(x, y) end

--- Finds a cell of this kind that a box overlaps, or gives nil if there is none.
---@param box everett.Thing|table
---@param kind any
---@return integer? column
---@return integer row
---@nodiscard
function grid:touches(box, kind) end

--- Things that overlap, and boxes that move among tiles.
local collide = {}

-- Section: collide

--- Returns true if two things overlap. Things that only touch at their edges do not count.
---@param a everett.Thing|table
---@param b everett.Thing|table
---@return boolean
---@nodiscard
function collide.overlap(a, b) end

--- Returns the first thing in a list that overlaps `thing`, or nil. It skips `thing` itself, and anything whose field
--- `spent` is set.
---@generic T
---@param thing everett.Thing|table
---@param list T[]
---@return T?
---@nodiscard
function collide.first(thing, list) end

--- Makes a grid from a layer of a map, with the map's top left at 0, 0. A cell's kind is the name of its IntGrid value,
--- if it has one. Otherwise it is `"solid"` or `"one_way"` if its tile has that property, or else the tile's class.
---@param name everett.Map
---@param layer everett.MapLayer
---@param kinds? table<integer, any> the kind for each tile's number. Without it, all tiles of a `map.new` are solid
---@return everett.Grid
---@nodiscard
function collide.map(name, layer, kinds) end

--- Makes a grid from a function of your own. Columns and rows count from 0, and can be outside your level.
---@param kind_of fun(column: integer, row: integer): any returns the kind of the cell at a column and a row
---@param tile_width number
---@param tile_height? number the same as the width by default
---@return everett.Grid
---@nodiscard
function collide.grid(kind_of, tile_width, tile_height) end

return collide
