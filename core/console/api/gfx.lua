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
---@field flash? integer is added to the colour, after the tint

--- Other fields are ignored, so a game's own objects can be drawn as they are.
---@class everett.Drawing: everett.TintOptions
---@field spr everett.Sprite
---@field x number where its pivot goes
---@field y number
---@field angle? number radians, clockwise
---@field sx? number the scale; a negative one flips
---@field sy? number `math.abs(sx)` by default
---@field ox? number the pivot, in the sprite's pixels from its centre
---@field oy? number
---@field pal? everett.Palette

---@class everett.ShapeOptions: everett.Options
---@field outline? number|boolean draws only the outermost so many pixels; true is 1

---@class everett.RectOptions: everett.ShapeOptions
---@field angle? number radians, clockwise about its middle

---@class everett.PolygonOptions: everett.Options
---@field spr? everett.Sprite a texture, which repeats; the colour tints it
---@field uv? number[] the point of the texture at each corner, in its pixels: `{ u1, v1, u2, v2... }`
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
---@field time? number the clock for animated tiles; `os.clock()` by default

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

--- Returns one frame of one of the game's sprites.
---@param name string its path in art/, without the extension
---@param frame? integer counts from 1, which is the default
---@return integer spr
---@nodiscard
function gfx.sprite(name, frame) end -- native sprites::sprite, read-only

--- A sprite's size.
---@param spr everett.Sprite
---@return integer width
---@return integer height
---@nodiscard
function gfx.size(spr) end -- native sprites::size, read-only

--- Draws a sprite with its centre at `x`, `y`. You can instead pass a table with `spr`, `x`, `y` and other fields, or a
--- list of such tables, which may be empty. If you pass one table and a position, it is drawn at that position.
---@param spr everett.Sprite|table
---@param x number
---@param y number
---@param angle? number in radians, clockwise
---@param sx? number the scale, which flips the sprite if it is negative
---@param sy? number the vertical scale, `math.abs(sx)` by default
---@overload fun(drawing: everett.Drawing|table)
function gfx.draw(spr, x, y, angle, sx, sy) end -- native gfx::draw

--- Draws a filled rectangle with its top left at `x`, `y`.
---@param x number
---@param y number
---@param w number
---@param h number
---@param color integer
---@param options? everett.RectOptions
function gfx.rect(x, y, w, h, color, options) end -- native shapes::rect

--- Draws a filled ellipse that fits inside a rectangle.
---@param x number
---@param y number
---@param w number
---@param h number
---@param color integer
---@param options? everett.ShapeOptions
function gfx.ellipse(x, y, w, h, color, options) end -- native shapes::ellipse

--- Draws a filled circle centred on a pixel. It is `2 * radius + 1` pixels wide.
---@param x number
---@param y number
---@param radius number
---@param color integer
---@param options? everett.ShapeOptions
function gfx.circle(x, y, radius, color, options) end -- native shapes::circle

--- Draws a line, including both of its end points.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param color integer
---@param options? everett.LineOptions
function gfx.line(x1, y1, x2, y2, color, options) end -- native shapes::line

--- Draws a filled triangle. Triangles that share an edge never overlap or leave a gap.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param x3 number
---@param y3 number
---@param color integer
---@param options? everett.PolygonOptions
function gfx.triangle(x1, y1, x2, y2, x3, y3, color, options) end -- native polygons::triangle

--- Draws a filled polygon, whose edges must not cross. It takes the same options as a triangle.
---@param points number[] its corners, as `{ x1, y1, x2, y2... }`
---@param color integer
---@param options? everett.PolygonOptions
function gfx.polygon(points, color, options) end -- native polygons::polygon

--- Draws text with its top left at `x`, `y`. `\n` starts a new line. The colour tints the font.
---@param text string|number
---@param x number
---@param y number
---@param color? integer white by default
---@param options? everett.TextOptions
function gfx.text(text, x, y, color, options) end -- native text::text

--- Measures a text as `gfx.text` would draw it, ignoring `angle`.
---@param text string|number
---@param options? everett.TextOptions
---@return integer width
---@return integer height
---@return integer? characters how many there are, but only if you give the option `reveal`
---@nodiscard
function gfx.measure(text, options) end -- native text::measure, read-only

--- Returns a list of the lines that `gfx.text` would break a text into. You can draw each one separately with the same
--- options, and it keeps its markup.
---@param text string|number
---@param options? everett.TextOptions
---@return string[]
---@nodiscard
function gfx.lines(text, options) end -- native text::lines, read-only

--- Draws the picture that was on the screen when this world began, for example behind a pause menu. Cameras do not move
--- it. A dialogue or menu that had just closed is not part of it, if that drew a backdrop too.
---@param options? everett.TintOptions
function gfx.backdrop(options) end -- native gfx::backdrop

--- Sets the layer that this process draws on by default, which starts as 0. Processes and worlds that it starts
--- afterwards inherit the setting.
---@param n integer from 0 at the back to 7 at the front
function gfx.layer(n) end -- native style::layer

--- Limits this process's later draws to a rectangle of the screen. Call it with no arguments to stop. If there was
--- already a clip, you get that back, so that you can restore it.
---@param x? number
---@param y? number
---@param w? number
---@param h? number
---@return integer? x
---@return integer? y
---@return integer? w
---@return integer? h
function gfx.clip(x, y, w, h) end -- native style::clip

--- Sets this world's background colour from now on. The background starts black.
---@param color integer
function gfx.clear(color) end -- native gfx::clear

-- Section: animation

--- Returns the frame of an animation to draw, `time` seconds after it began. It plays the tag if you name one, and
--- otherwise loops through all the frames.
---@param name string
---@param tag? string
---@param time? number `os.clock()` by default
---@return integer spr
---@return boolean ended true once a tag that does not loop has finished
---@return integer frame the frame's number
---@overload fun(name: string, time: number): integer, boolean, integer
---@nodiscard
function gfx.animate(name, tag, time) end -- native animation::animate, read-only

--- Counts the frames of a sprite, or of one of its tags.
---@param name string
---@param tag? string
---@return integer count
---@return integer first the number of the first frame
---@nodiscard
function gfx.frames(name, tag) end -- native animation::frames, read-only

--- Returns how many seconds it takes to show each frame of a sprite or a tag once.
---@param name string
---@param tag? string|integer a tag's name, or a frame's number to time only that frame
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

--- Returns a new table that describes a [slice](art.md#slices) of a sprite, or nil if the slice is hidden in this
--- frame.
---@param spr everett.Sprite
---@param name? string the first slice by default, if there is one
---@return everett.Slice?
---@nodiscard
function gfx.slice(spr, name) end -- native slices::slice, read-only

--- Returns a new list of all the slices in this frame of a sprite.
---@param spr everett.Sprite
---@return everett.Slice[]
---@nodiscard
function gfx.slices(spr) end -- native slices::slices, read-only

-- Section: palettes

--- Finds the palette that came from one of the game's palette files.
---@param name string
---@return integer pal
---@return integer colors how many colours it has
---@nodiscard
function gfx.palette(name) end -- native palettes::palette, read-only

--- Returns a sprite's own palette, or nil if it uses the built-in one.
---@param spr everett.Sprite
---@return integer? pal
---@nodiscard
function gfx.palette_of(spr) end -- native sprites::palette_of, read-only

--- Makes a palette with these colours, and returns its number. The console has only 1,024 palettes, so make it once and
--- keep it.
---@param colors (integer|false)[] a list from index 1. False is transparent, and so is index 0 unless you set it
---@return integer pal
function gfx.new_palette(colors) end -- native palettes::new_palette

--- Frees a palette from `gfx.new_palette` that you no longer draw with, so that its number can be reused.
---@param pal integer
function gfx.free_palette(pal) end -- native palettes::free_palette

--- Like `gfx.new_palette`, but the same list of colours always gives the same palette, so you can call it in every
--- frame. Each call resets the palette to these colours, and it is never freed. Use it for colours that do not change.
---@param colors (integer|false)[]
---@return integer pal
function gfx.shared_palette(colors) end -- native palettes::shared_palette

--- Reads one colour of a palette.
---@param pal everett.Palette
---@param index integer
---@return integer color
---@return number alpha
---@nodiscard
function gfx.color(pal, index) end -- native palettes::color, read-only

--- Changes one colour of a palette from now on. It also affects what was already drawn in this frame.
---@param pal everett.Palette
---@param index integer
---@param color integer
---@param alpha? number
function gfx.set_color(pal, index, color, alpha) end -- native palettes::set_color

--- Shifts the colours from index `first` to `last` up by `steps` places, and those at the end wrap around. Use it to
--- animate water or fire.
---@param pal everett.Palette
---@param first integer
---@param last integer
---@param steps? integer 1 by default
function gfx.cycle(pal, first, last, steps) end -- native palettes::cycle

-- Section: making sprites

--- Makes a sprite from palette indices. Pass a list of rows, or pass a size and all the `pixels`, as a list or a string
--- of bytes that starts with the top row.
---@param rows (string|integer[])[] lists of indices, or strings of hex digits, where `.` or a space is 0 and `#` is 1
---@param pal? everett.Palette the built-in palette by default
---@return everett.MadeSprite
---@overload fun(w: integer, h: integer, pixels: string|integer[], pal?: everett.Palette): everett.MadeSprite
---@nodiscard
function gfx.new_sprite(rows, pal) end -- native making::new_sprite

--- Returns a rectangle of a sprite or a canvas, as a sprite. No pixels are copied, so a part of a canvas changes when
--- the canvas does.
---@param spr everett.Sprite
---@param x number measured from the sprite's top left
---@param y number
---@param w number
---@param h number
---@return everett.MadeSprite
---@nodiscard
function gfx.part(spr, x, y, w, h) end -- native sprites::part, read-only

--- Makes a transparent picture that keeps what you draw on it. You can use it wherever you can use a sprite. Each pixel
--- takes 4 bytes of Lua RAM.
---@param w integer up to 4,096
---@param h integer
---@return everett.Canvas
---@nodiscard
function gfx.canvas(w, h) end -- native canvas::new

--- Returns the palette index of a sprite's pixel, or nil if the point is outside the sprite. 0, 0 is the top left.
---@param spr everett.Sprite
---@param x number
---@param y number
---@return integer?
---@nodiscard
function gfx.pixel(spr, x, y) end -- native sprites::pixel, read-only

--- Returns [invader](art.md#invaders) number `n`, which is a symmetrical 5x5 sprite that uses no memory. Its pixels
--- have the palette index 1. With `highlight`, one cell has the index 2.
---@param n integer from 0 to 32,767, or to 524,287 with `highlight`
---@param highlight? boolean
---@return integer spr
---@nodiscard
function gfx.invader(n, highlight) end -- native making::invader, read-only

--- Records everything that `f(...)` draws, and returns it as one sprite, which counts as a single draw. You can also
--- pass a list of tables for `gfx.draw`. The batch's centre is the point 0, 0 of those draws. It is drawn on one layer,
--- and cannot take an angle, a scale or a `pal`.
---@param f function|table[] must not block, or draw a map, a batch or the backdrop
---@param ... any
---@return everett.MadeSprite
---@nodiscard
function gfx.batch(f, ...) end -- native making::batch

-- Section: cameras

--- Sets the camera of a layer, or of a list of layers, from now on. Settings that you leave out go back to their
--- defaults. With `x, y` instead, it only moves the camera and keeps its other settings.
---@param layer integer|integer[]
---@param settings? everett.CameraSettings
---@overload fun(layer: integer|integer[], x: number, y: number)
function gfx.camera(layer, settings) end -- native camera::camera

--- Converts a point on a layer to a point on the screen, and gives the scale there. It gives nil if the point is behind
--- the camera. It ignores the camera's wrap and clip.
---@param layer integer
---@param x number
---@param y number
---@return number? x
---@return number y
---@return number scale
---@nodiscard
function gfx.project(layer, x, y) end -- native camera::project, read-only

--- Converts a point on the screen, such as the mouse's, to a point on a layer. It gives nil beyond the horizon.
---@param layer integer
---@param x number
---@param y number
---@return number? x
---@return number y
---@nodiscard
function gfx.unproject(layer, x, y) end -- native camera::unproject, read-only

-- Section: maps

--- Draws a map's visible layers as they look in its editor, with the top left at `x`, `y`. To draw only some layers or
--- groups, even hidden ones, give one or a list as the option `layers`. The option `time` sets the clock for animated
--- tiles, and is `os.clock()` by default.
---@param name everett.Map
---@param x? number
---@param y? number
---@param options? everett.MapOptions
function gfx.map(name, x, y, options) end -- native map::cells::draw
