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

--- Its `x` and its `y`.
---@return number
---@return number
---@nodiscard
function v:unpack() end

--- How long it is.
---@return number
---@nodiscard
function v:length() end

--- Its direction, in radians clockwise from the right.
---@return number
---@nodiscard
function v:angle() end

--- How far it is from a point.
---@param other everett.Vector|table
---@return number
---@nodiscard
function v:distance(other) end

--- The dot product.
---@param other everett.Vector|table
---@return number
---@nodiscard
function v:dot(other) end

--- The cross product, which is positive if the other is clockwise from it.
---@param other everett.Vector|table
---@return number
---@nodiscard
function v:cross(other) end

--- The same direction with a length of 1. The zero vector stays zero.
---@return everett.Vector
---@nodiscard
function v:normalized() end

--- The same direction, and no longer than this.
---@param most number
---@return everett.Vector
---@nodiscard
function v:limited(most) end

--- The vector turned clockwise.
---@param angle number in radians
---@return everett.Vector
---@nodiscard
function v:rotated(angle) end

--- The point that is `t` of the way to another.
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

--- A vector of two numbers, or of the `x` and `y` of a table, or else zero. `vector(x, y)` is the same.
---@param x? number|table
---@param y? number
---@return everett.Vector
---@nodiscard
function vector.new(x, y) end

--- The vector in a direction.
---@param angle number in radians, clockwise from the right
---@param length? number 1 by default
---@return everett.Vector
---@nodiscard
function vector.polar(angle, length) end

return vector
