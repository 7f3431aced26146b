---@meta ease
-- luacheck: ignore 11 12 212 241

--- It keeps `t` from 0 to 1, and goes from 0 to 1.
---@alias everett.Curve fun(t: number): number

--- Curves, limits and blends.
local ease = {}

-- Section: ease

--- `x`, kept from `low` to `high`.
---@param x number
---@param low number
---@param high number
---@return number
---@nodiscard
function ease.clamp(x, low, high) end

--- `a` when `t` is 0, `b` when it is 1, and in proportion elsewhere.
---@param a number
---@param b number
---@param t number
---@return number
---@nodiscard
function ease.lerp(a, b, t) end

--- `x`, moved toward a target by at most `step`.
---@param x number
---@param target number
---@param step number
---@return number
---@nodiscard
function ease.approach(x, target, step) end

--- The colour between two, with `t` kept from 0 to 1. `ease.mix(0, 0xFFFFFF, t)` is a `flash`.
---@param a integer
---@param b integer
---@param t number
---@return integer
---@nodiscard
function ease.mix(a, b, t) end

-- Section: curves

--- The curve that is steady.
---@param t number
---@return number
function ease.linear(t) end

--- The curve that starts slowly.
---@param t number
---@return number
function ease.in_quad(t) end

--- The curve that ends slowly.
---@param t number
---@return number
function ease.out_quad(t) end

--- The curve that starts and ends slowly.
---@param t number
---@return number
function ease.smooth(t) end

--- The curve that overshoots and comes back.
---@param t number
---@return number
function ease.out_back(t) end

--- The curve that bounces to rest.
---@param t number
---@return number
function ease.out_bounce(t) end

return ease
