-- One index for a row of indices, and back. The order is frozen: level codes rest on it.
--
-- Finite parts are digits of a mixed radix. Infinite parts are walked in shells: every row whose largest index is s
-- comes before any with s + 1, so no part is explored faster than another.

local import, _, _ENV = ...
local exact = import("exact")
local add, sub, mul, divide, pow = exact.add, exact.sub, exact.mul, exact.divide, exact.pow

--- A run of finite parts, halved until one is left. The half with fewer values varies fastest.
---@class Radix
---@field size Exact
---@field length integer
---@field left Radix?
---@field right Radix?
---@field left_is_fast boolean?

---@param sizes Exact[]
---@param first integer
---@param length integer at least 1
---@param by_length table<integer, Radix>? shares runs when all sizes are equal, which keeps a long array small
---@return Radix
local function new_radix(sizes, first, length, by_length)
  if by_length and by_length[length] then return by_length[length] end
  local radix = { size = sizes[first], length = length }
  if length > 1 then
    local left = new_radix(sizes, first, length // 2, by_length)
    local right = new_radix(sizes, first + left.length, length - left.length, by_length)
    radix.size, radix.left, radix.right = mul(left.size, right.size), left, right
    radix.left_is_fast = left.size <= right.size
  end
  if by_length then by_length[length] = radix end
  return radix
end

---@param radix Radix
---@param z Exact
---@param row Exact[]
---@param places integer[] where in the row each finite part is
---@param first integer
local function split_finite(radix, z, row, places, first)
  local left, right = radix.left, radix.right
  if not (left and right) then
    row[places[first]] = z
    return
  end
  local slow, fast = divide(z, radix.left_is_fast and left.size or right.size)
  split_finite(left, radix.left_is_fast and fast or slow, row, places, first)
  split_finite(right, radix.left_is_fast and slow or fast, row, places, first + left.length)
end

---@param radix Radix
---@param row Exact[]
---@param places integer[]
---@param first integer
---@return Exact
local function join_finite(radix, row, places, first)
  local left, right = radix.left, radix.right
  if not (left and right) then return row[places[first]] end
  local a, b = join_finite(left, row, places, first), join_finite(right, row, places, first + left.length)
  if radix.left_is_fast then return add(mul(b, left.size), a) end
  return add(mul(a, right.size), b)
end

--- Of shell s with one part and `rest` more: the rows of the rest that are inside it, and the rows of the shell whose
--- first index is below s.
---@param s Exact
---@param rest integer
---@return Exact inside
---@return Exact low
local function shell(s, rest)
  local inside = pow(s, rest)
  return inside, mul(s, sub(pow(add(s, 1), rest), inside))
end

---@param z Exact
---@param row Exact[]
---@param places integer[] where in the row each infinite part is
local function split_infinite(z, row, places)
  local s
  for i = 1, #places - 1 do
    local rest = #places - i
    s = s or exact.root(z, rest + 1)
    local inside, low = shell(s, rest)
    local offset = sub(z, mul(inside, s))
    if offset < low then
      z, row[places[i]] = divide(offset, s)
      z = add(z, inside)
    else
      z, row[places[i]] = sub(offset, low), s
      if z < inside then s = nil end
    end
  end
  row[places[#places]] = z
end

---@param row Exact[]
---@param places integer[]
---@return Exact
local function join_infinite(row, places)
  local z = row[places[#places]]
  local s = z
  for i = #places - 1, 1, -1 do
    local first = row[places[i]]
    if first > s then s = first end
    local inside, low = shell(s, #places - i)
    z = add(mul(inside, s), first < s and add(mul(sub(z, inside), s), first) or add(low, z))
  end
  return z
end

---@class Pairing
---@field size Exact? nil if infinite
---@field split fun(z: Exact): Exact[]
---@field join fun(row: Exact[]): Exact

---@param parts { size: Exact? }[]
---@return Pairing
return function(parts)
  local finite, infinite, sizes, all_equal = {}, {}, {}, true
  for place, part in ipairs(parts) do
    table.insert(part.size and finite or infinite, place)
    sizes[#sizes + 1] = part.size
    all_equal = all_equal and sizes[#sizes] == sizes[1]
  end
  local radix = #finite > 0 and new_radix(sizes, 1, #finite, all_equal and {} or nil)
  local product = radix and radix.size or 1
  local pairing = { size = (#infinite == 0 or product == 0) and product or nil }

  function pairing.split(z)
    local row = {}
    if #infinite > 0 then
      local rest
      rest, z = divide(z, product)
      split_infinite(rest, row, infinite)
    end
    if radix then split_finite(radix, z, row, finite, 1) end
    return row
  end

  function pairing.join(row)
    local z = radix and join_finite(radix, row, finite, 1) or 0
    return #infinite > 0 and add(mul(join_infinite(row, infinite), product), z) or z
  end

  return pairing
end
