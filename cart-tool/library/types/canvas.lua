---@meta _
-- luacheck: ignore 11 12 212 241

--- What `gfx.canvas` makes.
---@class everett.Canvas: everett.MadeSprite
local canvas = {}

-- Section: canvases

--- Calls `f(...)`, and puts what it draws on the canvas, with the canvas's top left at 0, 0. No camera moves it.
---@param f function it must not block
---@param ... any
function canvas:draw(f, ...) end

--- Makes every pixel one colour, or with no colour makes the canvas clear.
---@param color? integer
---@param alpha? number 1 by default
function canvas:clear(color, alpha) end

--- Replaces the pixel at a place. Outside the canvas it does nothing.
---@param x number
---@param y number
---@param color integer
---@param alpha? number 1 by default
function canvas:set(x, y, color, alpha) end

--- The pixel at a place. Outside the canvas it is clear: both results are 0.
---@param x number
---@param y number
---@return integer color
---@return number alpha
---@nodiscard
function canvas:get(x, y) end
