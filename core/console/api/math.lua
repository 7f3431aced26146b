---@meta _
-- luacheck: ignore 11 12 14 212 241
-- The functions that Lua 5.3 dropped, for libraries that were written before it.

-- Section: math

--- `math.atan` by its old name.
---@param y number
---@param x? number
---@return number
function math.atan2(y, x) end -- native math::atan2, read-only

--- `x ^ y`.
---@param x number
---@param y number
---@return number
function math.pow(x, y) end -- native math::pow, read-only

--- The logarithm to base 10.
---@param x number
---@return number
function math.log10(x) end -- native math::log10, read-only

--- The hyperbolic cosine.
---@param x number
---@return number
function math.cosh(x) end -- native math::cosh, read-only

--- The hyperbolic sine.
---@param x number
---@return number
function math.sinh(x) end -- native math::sinh, read-only

--- The hyperbolic tangent.
---@param x number
---@return number
function math.tanh(x) end -- native math::tanh, read-only

--- Splits a number so that it is `m * 2 ^ e`, where the size of `m` is at least 0.5 and below 1.
---@param x number
---@return number m
---@return integer e
function math.frexp(x) end -- native math::frexp, read-only

--- `m * 2 ^ e`.
---@param m number
---@param e integer
---@return number
function math.ldexp(m, e) end -- native math::ldexp, read-only
