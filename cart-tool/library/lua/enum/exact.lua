-- Arithmetic that never wraps round. A result is a Lua integer if it fits one, and only otherwise a big, so each
-- number has one form and `==` and `<` work on any mix of the two.

local _, natives, _ENV = ...
local math_type, type = math.type, type

---@class Big an integer beyond 64 bits
---@alias Exact integer|Big

local Big = { __name = "enum.big", __metatable = "enum.big" }
local exact = {}

--- The number that a native has returned.
---@param result integer|string
---@return Exact
local function wrap(result)
  if type(result) == "string" then return setmetatable({ result }, Big) end
  return result
end
exact.wrap = wrap

---@param value any
---@return boolean
function exact.is_big(value) return getmetatable(value) == "enum.big" end

--- The value as an exact number, if it is a whole one. A float counts only while it cannot have been rounded.
---@param value any
---@return Exact?
function exact.from(value)
  local kind = math_type(value)
  if kind == "float" then return math.abs(value) <= 2 ^ 53 and math.tointeger(value) or nil end
  return (kind or exact.is_big(value)) and value or nil
end

---@param a Exact
---@param b Exact
---@return Exact
function exact.add(a, b)
  if math_type(a) == "integer" and math_type(b) == "integer" then
    local sum = a + b
    if (sum < a) == (b < 0) then return sum end
  end
  return wrap(natives.add(a, b))
end

---@param a Exact
---@param b Exact
---@return Exact
function exact.sub(a, b)
  if math_type(a) == "integer" and math_type(b) == "integer" then
    local difference = a - b
    if (difference < a) == (b > 0) then return difference end
  end
  return wrap(natives.subtract(a, b))
end

---@param a Exact
---@param b Exact
---@return Exact
function exact.mul(a, b)
  if math_type(a) == "integer" and math_type(b) == "integer" then
    local estimate = (a + 0.0) * b
    if -9e18 < estimate and estimate < 9e18 then return a * b end
  end
  return wrap(natives.multiply(a, b))
end

---@param a Exact
---@param b Exact
---@return Exact quotient
---@return Exact remainder
function exact.divide(a, b)
  if math_type(a) == "integer" and math_type(b) == "integer" and b > 0 then return a // b, a % b end
  local quotient, remainder = natives.divide(a, b)
  return wrap(quotient), wrap(remainder)
end

---@param base Exact
---@param exponent Exact
---@return Exact
function exact.pow(base, exponent)
  if exponent == 1 and math_type(base) == "integer" then return base end
  if exponent == 2 then return exact.mul(base, base) end
  return wrap(natives.power(base, exponent))
end

---@param number Exact
---@param left Exact to the right if negative
---@return Exact
function exact.shift(number, left) return wrap(natives.shift(number, left)) end

--- The largest number whose k-th power is at most z. It is not a native so that a tick can end inside it.
---@param z Exact a natural
---@param k integer at least 2
---@return Exact
function exact.root(z, k)
  local length = (natives.bits(z) + k - 1) // k
  if length <= 1 then return length end
  if math_type(z) then
    local root = math.floor(z ^ (1 / k)) + 1
    while exact.pow(root, k) > z do root = root - 1 end
    return root
  elseif length <= 32 then
    local root = 0
    for bit = length - 1, 0, -1 do
      if exact.pow(root | 1 << bit, k) <= z then root = root | 1 << bit end
    end
    return root
  end
  -- Newton's method comes down from above. Starting with half the bits right, it needs only a few rounds.
  local half = length // 2
  local root = exact.shift(exact.add(exact.root(exact.shift(z, -k * half), k), 1), half)
  while true do
    local better = exact.add(exact.mul(root, k - 1), z // exact.pow(root, k - 1)) // k
    if better >= root then return root end
    root = better
  end
end

--- `enum.big`.
---@param digits string|Exact
---@return Exact
function exact.parse(digits)
  if type(digits) ~= "string" then
    return exact.from(digits) or error("enum.big takes a string of digits, or an integer")
  end
  local sign, magnitude = string.match(digits, "^%s*([-+]?)(%d+)%s*$")
  if not sign then error("enum.big takes decimal digits, with a sign at most") end
  return wrap(natives.parse(sign .. magnitude))
end

---@param operator string
---@return fun(a: Exact, b: Exact): Exact
local function bitwise(operator)
  return function(a, b) return wrap(natives.bitwise(a, b, operator)) end
end

---@param value any
---@return string
local function text(value)
  if type(value) == "string" or type(value) == "number" or exact.is_big(value) then return tostring(value) end
  error("attempt to concatenate a " .. type(value) .. " value")
end

Big.__add, Big.__sub, Big.__mul, Big.__pow, Big.__shl = exact.add, exact.sub, exact.mul, exact.pow, exact.shift
Big.__band, Big.__bor, Big.__bxor = bitwise("&"), bitwise("|"), bitwise("~")
function Big.__idiv(a, b) return (exact.divide(a, b)) end
function Big.__mod(a, b) return (select(2, exact.divide(a, b))) end
function Big.__div() error("attempt to divide a big with '/'; use '//'") end
function Big.__unm(a) return exact.sub(0, a) end
function Big.__bnot(a) return exact.sub(-1, a) end
function Big.__shr(a, b) return exact.shift(a, exact.sub(0, b)) end
function Big.__eq(a, b) return exact.is_big(a) and exact.is_big(b) and a[1] == b[1] end
function Big.__lt(a, b) return natives.compare(a, b) < 0 end
function Big.__le(a, b) return natives.compare(a, b) <= 0 end
function Big.__concat(a, b) return text(a) .. text(b) end
function Big.__tostring(a) return (natives.digits(a)) end

return exact
