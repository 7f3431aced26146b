---@meta _
-- luacheck: ignore 11 12 212 241
-- What only the library's own Lua can call. Its boot file gets this table as its argument.

--- A big comes back from these as a string of its bytes, which `exact.lua` wraps.
local internal = {}

--- The function that runs one of the library's files, or nothing.
---@param name string
---@return function?
function internal.file(name) end -- native library::file, read-only

--- The last of `package.searchers`, which finds the standard modules.
---@param name string
---@return function?
function internal.search_modules(name) end -- native library::search_modules, read-only

--- The `__index` of pads and the mouse, which raises an error that names the mistake.
---@param device table
---@param key any
function internal.no_such_button(device, key) end -- native controls::no_such_button, read-only

--- `canvas:clear`.
function internal.clear_canvas(...) end -- native canvas::clear

--- `canvas:set`.
function internal.set_pixel(...) end -- native canvas::set

--- `canvas:plot`.
function internal.plot(...) end -- native canvas::plot

--- `canvas:get`.
function internal.get_pixel(...) end -- native canvas::get, read-only

--- Starts `canvas:draw`, and returns the arguments of `finish_canvas`.
---@param canvas everett.Canvas
---@return integer records
---@return integer maps
---@return integer clip
---@return boolean was_on_canvas
function internal.begin_canvas(canvas) end -- native canvas::begin

--- Moves what has been drawn since `begin_canvas` onto the canvas.
---@param canvas everett.Canvas
---@param records integer
---@param maps integer
function internal.paint_canvas(canvas, records, maps) end -- native canvas::paint

--- Ends `canvas:draw`, whether or not its function returned.
---@param records integer
---@param maps integer
---@param clip integer
---@param was_on_canvas boolean
function internal.finish_canvas(records, maps, clip, was_on_canvas) end -- native canvas::finish

--- The exact sum.
---@param a everett.Exact
---@param b everett.Exact
---@return integer|string
function internal.add(a, b) end -- native big::add, read-only

--- The exact difference.
---@param a everett.Exact
---@param b everett.Exact
---@return integer|string
function internal.subtract(a, b) end -- native big::subtract, read-only

--- The exact product.
---@param a everett.Exact
---@param b everett.Exact
---@return integer|string
function internal.multiply(a, b) end -- native big::multiply, read-only

--- What `//` and `%` give.
---@param a everett.Exact
---@param b everett.Exact
---@return integer|string
---@return integer|string
function internal.divide(a, b) end -- native big::divide, read-only

--- The exact power.
---@param a everett.Exact
---@param b everett.Exact
---@return integer|string
function internal.power(a, b) end -- native big::power, read-only

--- Shifts left, or right by a negative amount.
---@param a everett.Exact
---@param by everett.Exact
---@return integer|string
function internal.shift(a, by) end -- native big::shift, read-only

--- A bitwise operation.
---@param a everett.Exact
---@param b everett.Exact
---@param operator "&"|"|"|"~"
---@return integer|string
function internal.bitwise(a, b, operator) end -- native big::bitwise, read-only

--- -1, 0 or 1; NaN if either is NaN.
---@param a number|everett.Big
---@param b number|everett.Big
---@return number
function internal.compare(a, b) end -- native big::compare, read-only

--- The length of a number's magnitude.
---@param a everett.Exact
---@return integer
function internal.bits(a) end -- native big::bits, read-only

--- The number that decimal digits spell.
---@param digits string
---@return integer|string
function internal.parse(digits) end -- native big::parse, read-only

--- A number in decimal.
---@param a everett.Exact
---@return string
function internal.digits(a) end -- native big::digits, read-only

--- A natural below a positive bound, from the world's generator.
---@param bound everett.Exact
---@return integer|string
function internal.random(bound) end -- native big::random, read-only

--- The code of a level.
---@param version integer
---@param number everett.Exact
---@return string
function internal.write_code(version, number) end -- native levels::write_code, read-only

--- A code's version and number, or nil and why it has none.
---@param code string
---@return integer?
---@return integer|string
function internal.read_code(code) end -- native levels::read_code, read-only

--- The cells of an invader that stands for a code, and a number from which to pick its colour.
---@param code string
---@return string
---@return integer
function internal.emblem(code) end -- native levels::emblem, read-only

--- The cart's title, its featured codes, and the code that it starts in.
---@return string
---@return string[]
---@return string?
function internal.metadata() end -- native levels::metadata, read-only

--- `os.run` for a level, whose world is seeded from its code.
---@param code string
---@param f function
---@param ... any
---@return any
function internal.run_level(code, f, ...) end -- native levels::run_level

--- Sets or clears the text in the corner of the screen.
---@param text string?
function internal.set_caption(text) end -- native levels::set_caption

--- Sets or clears the level that a link to this moment should name.
---@param code string?
function internal.set_link(code) end -- native levels::set_link

--- What the tool that is running the cart wants, if there is one.
---@return string[]?
function internal.take_request() end -- native levels::without_a_tool

--- Gives that tool a value, or nil and a message, and blocks.
---@param value any
---@param message string?
function internal.answer(value, message) end -- native levels::without_a_tool

--- Makes the process, in no world, that a tool runs between frames.
---@param f function
---@param ... any
function internal.start_bot(f, ...) end -- native levels::start_bot

--- Marks the practice deck's place in save RAM.
function internal.reserve_deck() end -- native save::deck::reserve

--- The deck's cards; empty if there are none, or they are damaged or from a newer release.
---@return string
function internal.read_deck() end -- native save::deck::read, read-only

--- Replaces the deck's cards.
---@param bytes string
---@return string? problem why it could not
function internal.write_deck(bytes) end -- native save::deck::write

-- Limits, with the values that `core/console/src/shared/limits.rs` gives them.
internal.MAX_BIG_BITS = 0 -- native limits::MAX_BIG_BITS
internal.MAX_DEP_HEADS = 0 -- native limits::MAX_DEP_HEADS
internal.MAX_VERSIONS = 0 -- native limits::MAX_VERSIONS
internal.DECK_ROOM = 0 -- native limits::DECK_CARD_BYTES
