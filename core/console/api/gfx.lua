---@meta _
-- luacheck: ignore 11 12 212 241
-- Drawing.

--- What `gfx.new_sprite`, `gfx.part`, `gfx.canvas` and `gfx.batch` make.
---@class everett.MadeSprite

--- A sprite, or the name of one, which means its first frame.
---@alias everett.Sprite integer|string|everett.MadeSprite
--- A palette's number, 0 to 1,023, or the name of a palette file.
---@alias everett.Palette integer|string

---@class everett.Options
---@field layer? integer 0 to 7, higher on top; the process's by default
---@field alpha? number the opacity, 0 to 1
---@field z? number orders the draws of a layer, low to high; 0 by default
---@field blend? "normal"|"add"|"multiply"|"erase" how it is put on what is already there

---@class everett.TintOptions: everett.Options
---@field tint? integer multiplies the colour
---@field flash? integer is then added to it

--- Other fields are ignored, so a game's own objects can be drawn as they are.
---@class everett.Drawing: everett.TintOptions
---@field spr everett.Sprite
---@field x number where its pivot goes
---@field y number
---@field angle? number radians, clockwise
---@field sx? number the scale; a negative one flips
---@field sy? number `math.abs(sx)` by default
---@field ox? number the pivot, in texels from the sprite's centre
---@field oy? number
---@field pal? everett.Palette

---@class everett.ShapeOptions: everett.Options
---@field outline? number|boolean draws only the outermost so many pixels; true is 1

---@class everett.RectOptions: everett.ShapeOptions
---@field angle? number radians, clockwise about its middle

---@class everett.PolygonOptions: everett.Options
---@field spr? everett.Sprite a texture, which repeats; the colour tints it
---@field uv? number[] the point of the texture at each corner, in texels: `{ u1, v1, u2, v2... }`
---@field w? number[] each corner's distance from the eye, for perspective
---@field flash? integer is added to the colour
---@field outline? number|boolean draws only lines of this thickness along the edges; true is 1

---@class everett.LineOptions: everett.Options
---@field thickness? number in pixels

---@class everett.TextOptions: everett.Options
---@field font? string one of the cart's fonts; the built-in one has cells of 6x10
---@field scale? integer up to 64
---@field shadow? integer the colour of a copy behind it
---@field align? "left"|"center"|"right" the part of each line that is at `x`
---@field wrap? number the width in pixels at which lines break
---@field reveal? number how many characters show, each where it is in the whole text
---@field markup? boolean makes `{#RRGGBB}` and `{/}` colour a run, and `{a}` or `{start}` the picture of a button
---@field angle? number radians, clockwise, about `x`, `y`

---@class everett.MapOptions: everett.TintOptions
---@field layers? everett.MapLayer|everett.MapLayer[] draws only these layers or groups, even hidden ones
---@field time? number that of animated tiles; `os.clock()` by default

---@class everett.CameraSettings
---@field x? number the point at the screen's top left
---@field y? number
---@field cx? number or else the point in the middle of the screen
---@field cy? number
---@field scale? number the zoom, 1/16 to 32; a negative one flips
---@field sx? number
---@field sy? number
---@field angle? number the camera's turn, so the picture turns the other way
---@field wrap_x? number the pixels after which the layer repeats
---@field wrap_y? number
---@field clip? number[]|{ x: number, y: number, w: number, h: number } the part of the screen that shows the layer
---@field height? number "mode 7": how far the camera is over a floor
---@field horizon? number the horizon's row of the screen
---@field fov? number the angle across the screen

--- Drawing. The screen is 448x252, from the top left, and colours are `0xRRGGBB`. Each frame starts empty.
---@class everett.gfx
gfx = {}

-- Section: drawing

--- One of the cart's sprites.
---@param name string its path in art/, less the extension
---@param frame? integer from 1
---@return integer spr
---@nodiscard
function gfx.sprite(name, frame) end -- native sprites::sprite, read-only

--- A sprite's size.
---@param spr everett.Sprite
---@return integer width
---@return integer height
---@nodiscard
function gfx.size(spr) end -- native sprites::size, read-only

--- Draws a sprite centred on a point, or a table of `spr`, `x`, `y` and more, or a list of such tables, which may be
--- empty. A position that follows one such table takes the place of its own.
---@param spr everett.Sprite|table
---@param x number
---@param y number
---@param angle? number radians, clockwise
---@param sx? number the scale; a negative one flips
---@param sy? number `math.abs(sx)` by default
---@overload fun(drawing: everett.Drawing|table)
function gfx.draw(spr, x, y, angle, sx, sy) end -- native gfx::draw

--- Fills a rectangle from its top left.
---@param x number
---@param y number
---@param w number
---@param h number
---@param color integer
---@param options? everett.RectOptions
function gfx.rect(x, y, w, h, color, options) end -- native shapes::rect

--- Fills the ellipse in a rectangle.
---@param x number
---@param y number
---@param w number
---@param h number
---@param color integer
---@param options? everett.ShapeOptions
function gfx.ellipse(x, y, w, h, color, options) end -- native shapes::ellipse

--- Fills a circle round a pixel, `2 * radius + 1` across.
---@param x number
---@param y number
---@param radius number
---@param color integer
---@param options? everett.ShapeOptions
function gfx.circle(x, y, radius, color, options) end -- native shapes::circle

--- Draws a line, with both of its ends.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param color integer
---@param options? everett.LineOptions
function gfx.line(x1, y1, x2, y2, color, options) end -- native shapes::line

--- Fills the pixels whose centres are inside a triangle. Triangles that share an edge neither part nor overlap.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param x3 number
---@param y3 number
---@param color integer
---@param options? everett.PolygonOptions
function gfx.triangle(x1, y1, x2, y2, x3, y3, color, options) end -- native polygons::triangle

--- Fills a polygon whose edges do not cross. It takes the options of a triangle.
---@param points number[] its corners, as `{ x1, y1, x2, y2... }`
---@param color integer
---@param options? everett.PolygonOptions
function gfx.polygon(points, color, options) end -- native polygons::polygon

--- Draws UTF-8 text from its top left. `\n` starts a line. The colour tints the font.
---@param text string|number
---@param x number
---@param y number
---@param color? integer white by default
---@param options? everett.TextOptions
function gfx.text(text, x, y, color, options) end -- native text::text

--- The size that `gfx.text` gives a whole text, before it is turned.
---@param text string|number
---@param options? everett.TextOptions
---@return integer width
---@return integer height
---@return integer? characters only with the option `reveal`: the number that shows it all
---@nodiscard
function gfx.measure(text, options) end -- native text::measure, read-only

--- The lines into which `gfx.text` breaks a text. Each draws by itself with the same options, markup included.
---@param text string|number
---@param options? everett.TextOptions
---@return string[]
---@nodiscard
function gfx.lines(text, options) end -- native text::lines, read-only

--- Fills the screen with the picture that was there when this world began. No camera moves it. If that picture was of a
--- world that had just ended, and that lay over a backdrop of its own, such as a dialogue, this is that backdrop.
---@param options? everett.TintOptions
function gfx.backdrop(options) end -- native gfx::backdrop

--- Sets this process's default layer, which is 0 at first. The processes and worlds that it then starts inherit it.
---@param n integer 0 to 7, higher on top
function gfx.layer(n) end -- native style::layer

--- Limits this process's later draws to a rectangle of the screen, until it is called with nothing. It returns the clip
--- that it replaces, if there was one, so that you can put that back.
---@param x? number
---@param y? number
---@param w? number
---@param h? number
---@return integer? x
---@return integer? y
---@return integer? w
---@return integer? h
function gfx.clip(x, y, w, h) end -- native style::clip

--- Sets this world's background from now on. It is black at first.
---@param color integer
function gfx.clear(color) end -- native gfx::clear

-- Section: animation

--- The sprite that shows at some time after a tag began. With no tag it plays the whole animation, which loops.
---@param name string
---@param tag? string
---@param time? number in seconds; `os.clock()` by default
---@return integer spr
---@return boolean ended whether a tag that does not loop has
---@return integer frame
---@overload fun(name: string, time: number): integer, boolean, integer
---@nodiscard
function gfx.animate(name, tag, time) end -- native animation::animate, read-only

--- The frames of a sprite, or of one of its tags.
---@param name string
---@param tag? string
---@return integer count
---@return integer first
---@nodiscard
function gfx.frames(name, tag) end -- native animation::frames, read-only

--- How long the frames of a sprite or a tag last together, each once, or how long one frame does.
---@param name string
---@param tag? string|integer a tag, or a frame
---@return number seconds
---@nodiscard
function gfx.duration(name, tag) end -- native animation::duration, read-only

---@class everett.Slice
---@field name string
---@field x integer its top left in the frame
---@field y integer
---@field width integer
---@field height integer
---@field pivot_x? integer from its top left
---@field pivot_y? integer
---@field left? integer the widths of a nine-slice's edges
---@field top? integer
---@field right? integer
---@field bottom? integer

--- A fresh table about a [slice](art.md#slices) of a sprite, or nil if it is hidden in this frame of the sprite.
---@param spr everett.Sprite
---@param name? string without it, the first slice, if there is one
---@return everett.Slice?
---@nodiscard
function gfx.slice(spr, name) end -- native slices::slice, read-only

--- A fresh list of the slices in this frame of a sprite.
---@param spr everett.Sprite
---@return everett.Slice[]
---@nodiscard
function gfx.slices(spr) end -- native slices::slices, read-only

-- Section: palettes

--- The palette in one of the cart's palette files.
---@param name string
---@return integer pal
---@return integer colors how many it has
---@nodiscard
function gfx.palette(name) end -- native palettes::palette, read-only

--- A sprite's own palette, or nil for the built-in one.
---@param spr everett.Sprite
---@return integer? pal
---@nodiscard
function gfx.palette_of(spr) end -- native sprites::palette_of, read-only

--- A new palette of your own, with these colours. There are 1,024 in all, so make it once and keep it.
---@param colors (integer|false)[] from index 1. Index 0 is clear unless it is given, and so is false
---@return integer pal
function gfx.new_palette(colors) end -- native palettes::new_palette

--- Gives back a palette from `gfx.new_palette` that is no longer drawn, so that its number can be used again.
---@param pal integer
function gfx.free_palette(pal) end -- native palettes::free_palette

--- The one palette that all callers get for this list of colours, which it sets to them again. It is never freed, so
--- it suits colours that do not change, and may be asked for in every frame.
---@param colors (integer|false)[] as for `gfx.new_palette`
---@return integer pal
function gfx.shared_palette(colors) end -- native palettes::shared_palette

--- One colour of a palette.
---@param pal everett.Palette
---@param index integer
---@return integer color
---@return number alpha
---@nodiscard
function gfx.color(pal, index) end -- native palettes::color, read-only

--- Changes one colour of a palette, for all of this frame and from then on.
---@param pal everett.Palette
---@param index integer
---@param color integer
---@param alpha? number
function gfx.set_color(pal, index, color, alpha) end -- native palettes::set_color

--- Moves some colours of a palette up, the last becoming the first.
---@param pal everett.Palette
---@param first integer
---@param last integer
---@param steps? integer 1 by default
function gfx.cycle(pal, first, last, steps) end -- native palettes::cycle

-- Section: making sprites

--- Makes a sprite of colour indices, from rows, or from a size and its `pixels`, which are a list or a string of bytes,
--- top row first.
---@param rows (string|integer[])[] each a list, or hex digits in which `.` and a space are 0 and `#` is 1
---@param pal? everett.Palette the built-in one by default
---@return everett.MadeSprite
---@overload fun(w: integer, h: integer, pixels: string|integer[], pal?: everett.Palette): everett.MadeSprite
---@nodiscard
function gfx.new_sprite(rows, pal) end -- native making::new_sprite

--- A rectangle of a sprite or a canvas, as a sprite. Nothing is copied, so a part of a canvas changes with it.
---@param spr everett.Sprite
---@param x number from its top left
---@param y number
---@param w number
---@param h number
---@return everett.MadeSprite
---@nodiscard
function gfx.part(spr, x, y, w, h) end -- native sprites::part, read-only

--- A clear picture that keeps what is drawn on it, and works wherever a sprite does. A pixel takes 4 bytes of Lua RAM.
---@param w integer up to 4,096
---@param h integer
---@return everett.Canvas
---@nodiscard
function gfx.canvas(w, h) end -- native canvas::new

--- The colour index at a place in a sprite, from 0, 0; nil outside it.
---@param spr everett.Sprite
---@param x number
---@param y number
---@return integer?
---@nodiscard
function gfx.pixel(spr, x, y) end -- native sprites::pixel, read-only

--- The mirrored 5x5 sprite with a number, which takes no RAM. Cell `y + 5 * min(x, 4 - x)` has index 1 when bit `14 -
--- cell` is set, and is otherwise clear. With `highlight`, the shape is `n >> 4`, and the low four bits name a cell
--- that has index 2 (15 names none).
---@param n integer below 2^15, or with `highlight` 2^19
---@param highlight? boolean
---@return integer spr
---@nodiscard
function gfx.invader(n, highlight) end -- native making::invader, read-only

--- Keeps what `f(...)` draws, or a list for `gfx.draw`, as one sprite whose centre is their 0, 0. It is drawn on one
--- layer, with no angle, scale or `pal`, and takes one of the frame's records.
---@param f function|table[] it must not block, nor draw a map, a batch or the backdrop
---@param ... any
---@return everett.MadeSprite
---@nodiscard
function gfx.batch(f, ...) end -- native making::batch

-- Section: cameras

--- Replaces the camera of a layer, or of a list of layers, from now on. With `x, y` it only moves.
---@param layer integer|integer[]
---@param settings? everett.CameraSettings
---@overload fun(layer: integer|integer[], x: number, y: number)
function gfx.camera(layer, settings) end -- native camera::camera

--- Where a point of a layer is on the screen, and the scale there; nil behind the camera. It ignores wrap and clip.
---@param layer integer
---@param x number
---@param y number
---@return number? x
---@return number y
---@return number scale
---@nodiscard
function gfx.project(layer, x, y) end -- native camera::project, read-only

--- The point of a layer at a place on the screen; nil beyond the horizon.
---@param layer integer
---@param x number
---@param y number
---@return number? x
---@return number y
---@nodiscard
function gfx.unproject(layer, x, y) end -- native camera::unproject, read-only

-- Section: maps

--- Draws a map's visible layers as its editor does, with its top left at a point. The option `layers`, one or a list,
--- draws only those layers or groups, even hidden ones. The option `time` is that of animated tiles, by default
--- `os.clock()`.
---@param name everett.Map
---@param x? number
---@param y? number
---@param options? everett.MapOptions
function gfx.map(name, x, y, options) end -- native map::cells::draw
