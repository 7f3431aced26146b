-- Curves, limits and blends.

local OVERSHOOT <const> = 1.7

---@alias Curve fun(t: number): number

local ease = {}

---@param x number
---@param low number
---@param high number
---@return number
local function clamp(x, low, high)
  return x < low and low or x > high and high or x
end
ease.clamp = clamp

---@param a number
---@param b number
---@param t number
---@return number
function ease.lerp(a, b, t)
  return t == 1 and b or a + (b - a) * t
end

--- Moves `x` toward a target by at most `step`.
---@param x number
---@param target number
---@param step number
---@return number
function ease.approach(x, target, step)
  return clamp(target, x - step, x + step)
end

--- The colour between two.
---@param a integer
---@param b integer
---@param t number
---@return integer
function ease.mix(a, b, t)
  local color, share = 0, clamp(t, 0, 1)
  for shift = 0, 16, 8 do
    local from, to = a >> shift & 0xFF, b >> shift & 0xFF
    color = color | math.floor(from + (to - from) * share + 0.5) << shift
  end
  return color
end

--- Makes a curve's ends exact, and flat beyond.
---@param shape Curve
---@return Curve
local function curve(shape)
  return function(t) return t <= 0 and 0.0 or t >= 1 and 1.0 or shape(t) end
end

ease.linear = curve(function(t) return t end)
ease.in_quad = curve(function(t) return t * t end)
ease.out_quad = curve(function(t) return t * (2 - t) end)
ease.smooth = curve(function(t) return t * t * (3 - 2 * t) end)
ease.out_back = curve(function(t) return 1 - (1 - t) ^ 2 * (1 - (OVERSHOOT + 1) * t) end)

-- A fall that takes one unit of time, and then hops of 1, 1/2 and 1/4.
ease.out_bounce = curve(function(t)
  local time, top, half_hop = t * 2.75, 0, 1
  while time > top + half_hop do
    top, half_hop = top + half_hop * 1.5, half_hop / 2
  end
  return 1 - half_hop ^ 2 + (time - top) ^ 2
end)

return ease
