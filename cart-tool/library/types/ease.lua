---@meta ease
-- luacheck: ignore 11 12 212 241

--- It keeps `t` from 0 to 1, and goes from 0 to 1.
---@alias everett.Curve fun(t: number): number

--- Curves, limits and blends.
local ease = {}

-- Section: ease

--- Returns `x`, limited to the range from `low` to `high`.
---@param x number
---@param low number
---@param high number
---@return number
---@nodiscard
function ease.clamp(x, low, high) end

--- Blends two numbers. It returns `a` when `t` is 0, `b` when `t` is 1, and is a straight line for any other `t`.
---@param a number
---@param b number
---@param t number
---@return number
---@nodiscard
function ease.lerp(a, b, t) end

--- Returns `x` moved towards `target` by at most `step`.
---@param x number
---@param target number
---@param step number
---@return number
---@nodiscard
function ease.approach(x, target, step) end

--- Blends two colours, with `t` limited to the range from 0 to 1. For example, `ease.mix(0, 0xFFFFFF, t)` makes a
--- `flash` of any strength.
---@param a integer
---@param b integer
---@param t number
---@return integer
---@nodiscard
function ease.mix(a, b, t) end

-- Section: curves

--- Moves at a steady speed.
---@param t number
---@return number
function ease.linear(t) end

--- Starts slowly.
---@param t number
---@return number
function ease.in_quad(t) end

--- Ends slowly.
---@param t number
---@return number
function ease.out_quad(t) end

--- Starts and ends slowly.
---@param t number
---@return number
function ease.smooth(t) end

--- Overshoots and comes back.
---@param t number
---@return number
function ease.out_back(t) end

--- Bounces before it comes to rest.
---@param t number
---@return number
function ease.out_bounce(t) end

return ease
