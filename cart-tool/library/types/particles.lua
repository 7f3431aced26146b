---@meta particles
-- luacheck: ignore 11 12 212 241

---@class everett.ParticleStyle
---@field life? number|number[] in frames; with a pair, each particle gets a number between the two
---@field speed? number|number[] in pixels a frame
---@field angle? number|number[] the direction in which each sets off, in radians
---@field spin? number|number[] in radians a frame
---@field radius? number they start anywhere within this of the point
---@field gravity? number added to the downward speed in each frame
---@field wind? number added to the rightward speed in each frame
---@field drag? number the share of its speed that each loses in a frame
---@field size? number|number[] in pixels, or the scale of `spr`; a pair is the first and the last
---@field alpha? number|number[] a pair is the first and the last
---@field colors? integer[] each particle goes through these in its life
---@field spr? everett.Sprite drawn in place of a square, and tinted by the colours
---@field round? boolean draws discs in place of squares
---@field layer? integer
---@field z? number
---@field blend? "normal"|"add"|"multiply"|"erase"

--- Sparks, smoke and rain.
local particles = {}

-- Section: particles

--- Throws out `count` particles at once, as for an explosion.
---@param x number
---@param y number
---@param count integer
---@param style? everett.ParticleStyle
---@return integer pid
function particles.burst(x, y, count, style) end

--- Starts a process that keeps giving off particles at a thing's `x` and `y`, and returns its pid. Stop it with
--- `os.kill`. Particles that already exist carry on.
---@param thing { x: number, y: number }
---@param rate number how many in each frame, which can be a fraction
---@param style? everett.ParticleStyle
---@return integer pid
function particles.stream(thing, rate, style) end

return particles
