---@meta _
-- luacheck: ignore 11 12 212 241
-- Tiled and LDtk maps.

--- What `map.new` makes.
---@class everett.MadeMap

--- The name of one of the cart's maps, or a map that the game has made.
---@alias everett.Map string|everett.MadeMap

--- A layer of a map: its name, or its position from 1 at the back.
---@alias everett.MapLayer string|integer

---@class everett.MapPart
---@field class string
---@field properties table<string, any>

---@class everett.MapInfo: everett.MapPart
---@field x number
---@field y number
---@field width integer in pixels
---@field height integer
---@field columns integer
---@field rows integer
---@field tile_width integer
---@field tile_height integer
---@field orientation? "isometric"|"staggered"|"hexagonal" unless it is orthogonal
---@field world_x number
---@field world_y number
---@field background? integer a colour, which is not drawn
---@field layers everett.LayerInfo[]
---@field tilesets everett.Tileset[]

---@class everett.LayerInfo: everett.MapPart
---@field name string
---@field kind "tiles"|"objects"|"image"|"group"
---@field visible boolean
---@field alpha number
---@field x number
---@field y number
---@field parallax_x number
---@field parallax_y number
---@field group? integer the position of its group
---@field columns? integer for tiles
---@field rows? integer
---@field tile_width? integer
---@field tile_height? integer

---@class everett.Tileset: everett.MapPart
---@field name string
---@field first integer the number of its first tile
---@field count integer

---@class everett.Tile: everett.MapPart
---@field tileset string
---@field id integer in its tileset
---@field spr? integer unless it is clear
---@field shapes everett.MapObject[] for collisions

---@class everett.MapObject: everett.MapPart
---@field id integer
---@field name string
---@field layer_name string
---@field visible boolean
---@field x number its top left in the map
---@field y number
---@field width number
---@field height number
---@field angle number
---@field shape "rectangle"|"ellipse"|"capsule"|"point"|"polygon"|"polyline"|"text"|"tile"
---@field points? { x: number, y: number }[] from `x`, `y`
---@field text? string
---@field tile? integer
---@field spr? integer
---@field flip_x? boolean
---@field flip_y? boolean

--- The maps in maps/, which `gfx.map` draws. Columns, rows and tiles count from 0.
---@class everett.map
map = {}

-- Section: maps

--- An empty map whose tiles are the frames of a sprite: tile 0 is frame 1. It works wherever a map's name does, and
--- takes 4 bytes of Lua RAM for each cell of each layer.
---@param columns integer up to 4,096
---@param rows integer
---@param spr string|integer one of the cart's sprites
---@param layers? integer|string[] how many there are, or their names, from back to front; one by default
---@return everett.MadeMap
---@nodiscard
function map.new(columns, rows, spr, layers) end -- native map::making::new

--- The tile in a cell, or nil if it is empty or outside the map, and how it is flipped. Of a stack of tiles, it gives
--- the top one. In a hexagonal map, `diagonal` is a turn of 60 degrees and `turned` is one of 120.
---@param name everett.Map
---@param layer everett.MapLayer
---@param column number
---@param row number
---@return integer? tile
---@return boolean flip_x
---@return boolean flip_y
---@return boolean diagonal
---@return boolean? turned
---@nodiscard
function map.get(name, layer, column, row) end -- native map::cells::get, read-only

--- Replaces what is in a cell, in every world, until `map.reset`.
---@param name everett.Map
---@param layer everett.MapLayer
---@param column number
---@param row number
---@param tile integer? nil empties it
---@param flip_x? boolean
---@param flip_y? boolean
---@param diagonal? boolean
---@param turned? boolean
function map.set(name, layer, column, row, tile, flip_x, flip_y, diagonal, turned) end -- native map::cells::set

--- The cell that holds a point of the map, in any orientation. It may be outside the map.
---@param name everett.Map
---@param x number
---@param y number
---@return integer column
---@return integer row
---@nodiscard
function map.cell_at(name, x, y) end -- native map::places::cell_at, read-only

--- The point of the map at the middle of a cell, in any orientation.
---@param name everett.Map
---@param column integer
---@param row integer
---@return number x
---@return number y
---@nodiscard
function map.center(name, column, row) end -- native map::places::center, read-only

--- A cell's LDtk IntGrid value, or 0, and that value's name.
---@param name everett.Map
---@param layer everett.MapLayer
---@param column number
---@param row number
---@return integer value
---@return string? name
---@nodiscard
function map.value(name, layer, column, row) end -- native map::cells::value, read-only

--- Changes a cell's IntGrid value. Auto tiles do not follow.
---@param name everett.Map
---@param layer everett.MapLayer
---@param column number
---@param row number
---@param value integer
function map.set_value(name, layer, column, row, value) end -- native map::cells::set_value

--- Undoes all changes to a map.
---@param name everett.Map
function map.reset(name) end -- native map::cells::reset

--- A read-only table about a tile, or nil for nil.
---@param name everett.Map
---@param tile integer?
---@return everett.Tile?
---@nodiscard
function map.tile(name, tile) end -- native map::tables::tile, read-only

--- A fresh list of the objects of a layer, or of all layers, from back to front.
---@param name everett.Map
---@param layer? everett.MapLayer
---@return everett.MapObject[]
---@nodiscard
function map.objects(name, layer) end -- native map::tables::objects, read-only

--- A fresh table about a map.
---@param name everett.Map
---@return everett.MapInfo
---@nodiscard
function map.info(name) end -- native map::tables::info, read-only
