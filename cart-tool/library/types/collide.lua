---@meta collide
-- luacheck: ignore 11 12 212 241

--- `x` and `y` are its centre. With `w` and `h` it is a box, with `r` a circle, and with neither a point.
---@class everett.Thing
---@field x number
---@field y number
---@field w? number
---@field h? number
---@field r? number
---@field spent? any `collide.first` passes over one that is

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

--- Moves a box across and then down.
---@param box everett.Thing|table
---@param dx number
---@param dy number
---@return boolean stopped_x
---@return boolean stopped_y
function grid:move(box, dx, dy) end

--- Moves a box across. If it is stopped, returns the cell nearest its middle that did so.
---@param box everett.Thing|table
---@param dx number
---@return integer? column
---@return integer row
function grid:move_x(box, dx) end

--- Moves a box down. If it is stopped, returns the cell nearest its middle that did so.
---@param box everett.Thing|table
---@param dy number
---@param drop? boolean whether it falls through one-way cells
---@return integer? column
---@return integer row
function grid:move_y(box, dy, drop) end

--- The cell at a point.
---@param x number
---@param y number
---@return any kind
---@return integer column
---@return integer row
---@nodiscard
function grid:at(x, y) end

--- A cell of some kind that a box overlaps, or nil.
---@param box everett.Thing|table
---@param kind any
---@return integer? column
---@return integer row
---@nodiscard
function grid:touches(box, kind) end

--- Things that overlap, and boxes that move among tiles.
local collide = {}

-- Section: collide

--- Whether two things overlap. Those that only touch do not.
---@param a everett.Thing|table
---@param b everett.Thing|table
---@return boolean
---@nodiscard
function collide.overlap(a, b) end

--- The first other thing of a list that overlaps one and is not `spent`, or nil.
---@generic T
---@param thing everett.Thing|table
---@param list T[]
---@return T?
---@nodiscard
function collide.first(thing, list) end

--- The grid of a map's layer, with the map at 0, 0. A cell's kind is its IntGrid value's name; or else `"solid"` or
--- `"one_way"` if its tile has that property; or else its tile's class.
---@param name everett.Map
---@param layer everett.MapLayer
---@param kinds? table<integer, any> each tile's kind, by its number. Without it, all tiles of a `map.new` are solid
---@return everett.Grid
---@nodiscard
function collide.map(name, layer, kinds) end

--- The grid in which a function gives each cell's kind.
---@param kind_of fun(column: integer, row: integer): any they count from 0, and may be outside your level
---@param tile_width number
---@param tile_height? number the width by default
---@return everett.Grid
---@nodiscard
function collide.grid(kind_of, tile_width, tile_height) end

return collide
