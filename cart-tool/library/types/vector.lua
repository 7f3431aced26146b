---@meta vector
-- luacheck: ignore 11 12 212 241

--- Two numbers. `+`, `-` and `==` take two vectors, and `*` and `/` a vector and a number.
---@class everett.Vector
---@field x number
---@field y number
---@operator add(everett.Vector|table): everett.Vector
---@operator sub(everett.Vector|table): everett.Vector
---@operator mul(number): everett.Vector
---@operator div(number): everett.Vector
---@operator unm: everett.Vector
local v = {}

-- Section: vectors

--- Returns its `x` and `y`.
---@return number
---@return number
---@nodiscard
function v:unpack() end

--- Returns its length.
---@return number
---@nodiscard
function v:length() end

--- Returns its direction, in radians clockwise from the right.
---@return number
---@nodiscard
function v:angle() end

--- Returns its distance from another point.
---@param other everett.Vector|table
---@return number
---@nodiscard
function v:distance(other) end

--- Returns the dot product.
---@param other everett.Vector|table
---@return number
---@nodiscard
function v:dot(other) end

--- Returns the cross product, which is positive if `other` is clockwise from it.
---@param other everett.Vector|table
---@return number
---@nodiscard
function v:cross(other) end

--- Returns a vector in the same direction with a length of 1. The zero vector stays zero.
---@return everett.Vector
---@nodiscard
function v:normalized() end

--- Returns a vector in the same direction that is no longer than `most`.
---@param most number
---@return everett.Vector
---@nodiscard
function v:limited(most) end

--- Returns it rotated clockwise.
---@param angle number in radians
---@return everett.Vector
---@nodiscard
function v:rotated(angle) end

--- Returns the point that is the fraction `t` of the way to `other`.
---@param other everett.Vector|table
---@param t number
---@return everett.Vector
---@nodiscard
function v:lerp(other, t) end

--- Vectors of two numbers.
---@class everett.vector
---@overload fun(x?: number|table, y?: number): everett.Vector
local vector = {}

-- Section: vector

--- Makes a vector from two numbers, or from a table's `x` and `y`. With no arguments it is zero. You can also write
--- `vector(x, y)`.
---@param x? number|table
---@param y? number
---@return everett.Vector
---@nodiscard
function vector.new(x, y) end

--- Makes a vector that points in a direction.
---@param angle number in radians, clockwise from the right
---@param length? number 1 by default
---@return everett.Vector
---@nodiscard
function vector.polar(angle, length) end

return vector
