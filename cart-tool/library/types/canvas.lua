---@meta _
-- luacheck: ignore 11 12 212 241

--- What `gfx.canvas` makes.
---@class everett.Canvas: everett.MadeSprite
local canvas = {}

-- Section: canvases

--- Calls `f(...)`, and puts everything that it draws on the canvas instead of the screen. 0, 0 is the canvas's top
--- left, and cameras have no effect.
---@param f function must not block
---@param ... any
function canvas:draw(f, ...) end

--- Fills the canvas with a colour. With no colour, it makes the canvas transparent.
---@param color? integer
---@param alpha? number 1 by default
function canvas:clear(color, alpha) end

--- Sets one pixel. Outside the canvas, it does nothing.
---@param x number
---@param y number
---@param color integer
---@param alpha? number 1 by default
function canvas:set(x, y, color, alpha) end

--- Sets many pixels to one colour, which is many times quicker than `set`. Points outside the canvas are left out.
---@param points number[] `{ x1, y1, x2, y2... }`
---@param color integer
---@param alpha? number 1 by default
function canvas:plot(points, color, alpha) end

--- Reads one pixel. Outside the canvas, both results are 0.
---@param x number
---@param y number
---@return integer color
---@return number alpha
---@nodiscard
function canvas:get(x, y) end
