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

--- Makes an empty map, which you can use wherever you can use a map's name. Its tiles are the frames of a sprite, so
--- tile 0 is frame 1. Each cell of each layer takes 4 bytes of Lua RAM.
---@param columns integer up to 4,096
---@param rows integer
---@param spr string|integer one of the game's sprites
---@param layers? integer|string[] how many there are, or a list of their names from back to front. The default is one
---@return everett.MadeMap
---@nodiscard
function map.new(columns, rows, spr, layers) end -- native map::making::new

--- Reads the tile in a cell, and how it is flipped. The tile is nil if the cell is empty or outside the map. If tiles
--- are stacked, you get the top one. In a hexagonal map, `diagonal` means a rotation of 60 degrees, and `turned` one of
--- 120.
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

--- Puts a tile in a cell. The change applies in every world, until you call `map.reset`.
---@param name everett.Map
---@param layer everett.MapLayer
---@param column number
---@param row number
---@param tile integer? nil empties the cell
---@param flip_x? boolean
---@param flip_y? boolean
---@param diagonal? boolean
---@param turned? boolean
function map.set(name, layer, column, row, tile, flip_x, flip_y, diagonal, turned) end -- native map::cells::set

--- Finds the cell that contains a pixel of the map, for any kind of map. The cell may be outside the map.
---@param name everett.Map
---@param x number
---@param y number
---@return integer column
---@return integer row
---@nodiscard
function map.cell_at(name, x, y) end -- native map::places::cell_at, read-only

--- Finds the pixel at the middle of a cell, for any kind of map.
---@param name everett.Map
---@param column integer
---@param row integer
---@return number x
---@return number y
---@nodiscard
function map.center(name, column, row) end -- native map::places::center, read-only

--- Reads a cell of an LDtk IntGrid layer.
---@param name everett.Map
---@param layer everett.MapLayer
---@param column number
---@param row number
---@return integer value 0 if it has none
---@return string? name the value's name
---@nodiscard
function map.value(name, layer, column, row) end -- native map::cells::value, read-only

--- Changes a cell of an LDtk IntGrid layer. Its auto tiles are not updated.
---@param name everett.Map
---@param layer everett.MapLayer
---@param column number
---@param row number
---@param value integer
function map.set_value(name, layer, column, row, value) end -- native map::cells::set_value

--- Undoes all your changes to a map.
---@param name everett.Map
function map.reset(name) end -- native map::cells::reset

--- Returns a read-only table that describes a tile. If `tile` is nil, it returns nil.
---@param name everett.Map
---@param tile integer?
---@return everett.Tile?
---@nodiscard
function map.tile(name, tile) end -- native map::tables::tile, read-only

--- Returns a new list of the objects in a layer, or in all layers, from back to front.
---@param name everett.Map
---@param layer? everett.MapLayer
---@return everett.MapObject[]
---@nodiscard
function map.objects(name, layer) end -- native map::tables::objects, read-only

--- Returns a new table that describes a map.
---@param name everett.Map
---@return everett.MapInfo
---@nodiscard
function map.info(name) end -- native map::tables::info, read-only
