-- What all enumerations share. A combinator gives only a size and the two directions; the checks are made here, once,
-- at the outermost call.

local import, natives, _ENV = ...
local exact, values = import("exact"), import("values")

--- Gives a value's index, or else nil, the path to the part that is wrong, and what is wrong with it.
---@alias Encode fun(value: any): Exact?, string?, string?

---@class Enumeration
---@field size Exact? nil if infinite
---@field decode fun(index: Exact): any for an index that is in range
---@field encode Encode
local Enumeration = {}
local metatable = { __name = "enumeration", __index = Enumeration }

local enumeration = {}

---@param size Exact?
---@param decode fun(index: Exact): any
---@param encode Encode
---@return Enumeration
function enumeration.new(size, decode, encode)
  return setmetatable({ size = size, decode = decode, encode = encode }, metatable)
end

--- What an `Encode` returns for a value that is wrong as a whole.
---@param value any
---@param wanted string
---@return nil, string, string
function enumeration.refuse(value, wanted) return nil, "", "is " .. values.show(value) .. ", but must be " .. wanted end

---@param value any
---@param what string names it in the error
---@return Enumeration
function enumeration.expect(value, what)
  if getmetatable(value) ~= metatable then error(what .. " must be an enumeration, not " .. values.show(value)) end
  return value
end

---@param value any
---@param what string
---@return Exact
function enumeration.expect_natural(value, what)
  local number = exact.from(value)
  if not number or number < 0 then error(what .. " must be a natural number, not " .. values.show(value)) end
  return number
end

--- A natural that is the length of a list.
---@param value any
---@param what string
---@return integer
function enumeration.expect_length(value, what)
  local length = enumeration.expect_natural(value, what)
  return math.tointeger(length) or error(what .. " is too large")
end

---@param value any
---@param what string
---@return function
function enumeration.expect_function(value, what)
  if type(value) ~= "function" then error(what .. " must be a function, not " .. values.show(value)) end
  return value
end

--- The arguments of a combinator that takes any number of enumerations.
---@param name string
---@param ... any
---@return Enumeration[]
function enumeration.expect_all(name, ...)
  local all = { ... }
  for i = 1, select("#", ...) do enumeration.expect(all[i], "argument " .. i .. " of " .. name) end
  return all
end

--- Which indices there are, for a message.
---@param size Exact?
---@return string
function enumeration.span(size)
  if size == 0 then return "there are none" end
  return size and "they go from 0 to " .. values.show(exact.sub(size, 1)) or "they are the integers from 0 up"
end

local SELF <const> = "what comes before ':' (is there a '.' in its place?)"

---@return Exact? count nil if infinite
function Enumeration:count() return enumeration.expect(self, SELF).size end

---@param index Exact
---@return any
function Enumeration:at(index)
  local size, number = enumeration.expect(self, SELF).size, exact.from(index)
  if not number or number < 0 or size and number >= size then
    error(values.show(index) .. " is not an index of the enumeration: " .. enumeration.span(size))
  end
  return (self.decode(number))
end

---@param value any
---@return Exact
function Enumeration:index(value)
  local index, path, problem = enumeration.expect(self, SELF).encode(value)
  return index or error("not in the enumeration: value" .. path .. " " .. problem)
end

---@param value any
---@return boolean
function Enumeration:contains(value) return enumeration.expect(self, SELF).encode(value) ~= nil end

---@param bound Exact? only indices below it are drawn
---@return any
function Enumeration:random(bound)
  local size = enumeration.expect(self, SELF).size
  bound = bound ~= nil and enumeration.expect_natural(bound, "the bound") or size
  if not bound then error("the enumeration is infinite, so random needs a bound on the index") end
  if size and size < bound then bound = size end
  if bound == 0 then error("there is no value to draw") end
  return (self.decode(exact.wrap(natives.random(bound))))
end

return enumeration
