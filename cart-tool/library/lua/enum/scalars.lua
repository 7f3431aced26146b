-- Enumerations that are made of no others.

local import, _, _ENV = ...
local enumeration, exact, values = import("enumeration"), import("exact"), import("values")
local new, refuse, show = enumeration.new, enumeration.refuse, values.show

--- How many tables deep `of` looks before it compares items one by one.
local FINGERPRINT_DEPTH <const> = 3

local scalars = {}

scalars.nat = new(nil, function(z) return z end, function(value)
  local number = exact.from(value)
  if number and number >= 0 then return number end
  return refuse(value, "an integer from 0 up")
end)

scalars.int = new(nil, function(z)
  local half, odd = exact.divide(z, 2)
  return odd == 1 and exact.add(half, 1) or exact.sub(0, half)
end, function(value)
  local number = exact.from(value)
  if not number then return refuse(value, "an integer") end
  return number > 0 and exact.add(exact.sub(number, 1), number) or exact.mul(number, -2)
end)

---@param first Exact
---@param last Exact
---@return Enumeration
function scalars.range(first, last)
  local low, high = exact.from(first), exact.from(last)
  if not (low and high) then error("enum.range takes two integers, not " .. show(first) .. " and " .. show(last)) end
  local size = high < low and 0 or exact.add(exact.sub(high, low), 1)
  return new(size, function(z) return exact.add(z, low) end, function(value)
    local number = exact.from(value)
    if number and low <= number and number <= high then return exact.sub(number, low) end
    return refuse(value, size == 0 and "in an empty range" or "an integer from " .. show(low) .. " to " .. show(high))
  end)
end

---@param count Exact
---@return Enumeration
function scalars.below(count)
  return scalars.range(0, exact.sub(enumeration.expect_natural(count, "the argument of enum.below"), 1))
end

---@param list any[]
---@return Enumeration
function scalars.of(list)
  if not values.is_list(list) then error("enum.of takes a list, not " .. show(list)) end
  local items, positions, tables = table.move(list, 1, #list, 1, {}), {}, {}

  local function find(value)
    if positions[value] or type(value) ~= "table" then return positions[value] end
    for _, position in ipairs(tables[values.fingerprint(value, FINGERPRINT_DEPTH)] or {}) do
      if not values.difference(items[position], value) then return position end
    end
  end

  for position, item in ipairs(items) do
    if item ~= item then error("item " .. position .. " of enum.of is NaN") end
    if find(item) then error("items " .. find(item) .. " and " .. position .. " of enum.of are alike") end
    positions[item] = position
    if type(item) == "table" then
      local fingerprint = values.fingerprint(item, FINGERPRINT_DEPTH)
      tables[fingerprint] = tables[fingerprint] or {}
      table.insert(tables[fingerprint], position)
    end
  end

  return new(#items, function(z) return values.copy(items[z + 1]) end, function(value)
    local position = find(value)
    if position then return position - 1 end
    return refuse(value, values.is_table(items[1]) and "like one of the listed tables" or values.alternatives(items))
  end)
end

return scalars
