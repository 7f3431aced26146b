-- Vectors of two numbers. No function changes one, so they can be shared freely.

local atan, cos, sin, sqrt = math.atan, math.cos, math.sin, math.sqrt
local setmetatable, type = setmetatable, type

---@class Vector
---@field x number
---@field y number
local Vector = { __name = "vector" }
Vector.__index = Vector

---@param x number
---@param y number
---@return Vector
local function new(x, y) return setmetatable({ x = x, y = y }, Vector) end

function Vector.__add(a, b) return setmetatable({ x = a.x + b.x, y = a.y + b.y }, Vector) end

function Vector.__sub(a, b) return setmetatable({ x = a.x - b.x, y = a.y - b.y }, Vector) end

function Vector.__mul(a, b)
  if type(a) == "number" then a, b = b, a end
  if type(b) ~= "number" then error("a vector is multiplied by a number; for two vectors, use v:dot(w)") end
  return setmetatable({ x = a.x * b, y = a.y * b }, Vector)
end

function Vector.__div(a, b)
  if type(b) ~= "number" then error("a vector is divided by a number") end
  return setmetatable({ x = a.x / b, y = a.y / b }, Vector)
end

function Vector.__unm(a) return new(-a.x, -a.y) end

function Vector.__eq(a, b) return a.x == b.x and a.y == b.y end

function Vector.__tostring(a) return "(" .. a.x .. ", " .. a.y .. ")" end

---@return number, number
function Vector:unpack() return self.x, self.y end

---@return number
function Vector:length() return sqrt(self.x * self.x + self.y * self.y) end

---@return number
function Vector:angle() return atan(self.y, self.x) end

---@param other Vector
---@return number
function Vector:distance(other)
  local x, y = other.x - self.x, other.y - self.y
  return sqrt(x * x + y * y)
end

---@param other Vector
---@return number
function Vector:dot(other) return self.x * other.x + self.y * other.y end

---@param other Vector
---@return number
function Vector:cross(other) return self.x * other.y - self.y * other.x end

---@return Vector
function Vector:normalized()
  local length = self:length()
  return length > 0 and new(self.x / length, self.y / length) or new(0, 0)
end

---@param most number
---@return Vector
function Vector:limited(most)
  local length = self:length()
  return length > most and new(self.x * most / length, self.y * most / length) or new(self.x, self.y)
end

---@param angle number
---@return Vector
function Vector:rotated(angle)
  local c, s = cos(angle), sin(angle)
  return new(self.x * c - self.y * s, self.x * s + self.y * c)
end

---@param other Vector
---@param t number
---@return Vector
function Vector:lerp(other, t) return new(self.x + (other.x - self.x) * t, self.y + (other.y - self.y) * t) end

local vector = {}

---@param x number|{ x: number, y: number }|nil
---@param y number?
---@return Vector
function vector.new(x, y)
  if type(x) == "table" then x, y = x.x, x.y elseif x == nil and y == nil then x, y = 0, 0 end
  if type(x) ~= "number" or type(y) ~= "number" then error("a vector takes two numbers, or a table with x and y") end
  return new(x, y)
end

---@param angle number
---@param length number?
---@return Vector
function vector.polar(angle, length) return new(cos(angle) * (length or 1), sin(angle) * (length or 1)) end

return setmetatable(vector, { __call = function(_, x, y) return vector.new(x, y) end })
