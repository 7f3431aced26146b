-- Enumerations of lists: any sequence, any order, any choice.

local import, _, _ENV = ...
local enumeration, exact, values = import("enumeration"), import("exact"), import("values")
local new_pairing = import("pairing")
local new, refuse = enumeration.new, enumeration.refuse

--- Subsets are taken apart and put together so many bits at a time, to spare arithmetic on bigs.
local CHUNK <const> = 60

local collections = {}

---@param item Enumeration
---@return Enumeration
function collections.list(item)
  enumeration.expect(item, "the argument of enum.list")
  local first_and_rest = new_pairing { item, { size = nil } }

  return new(item.size == 0 and 1 or nil, function(z)
    local list = {}
    while z ~= 0 do
      local row = first_and_rest.split(exact.sub(z, 1))
      list[#list + 1], z = item.decode(row[1]), row[2]
    end
    return list
  end, function(list)
    if not values.is_list(list) then return refuse(list, "a list") end
    local z = 0
    for i = #list, 1, -1 do
      local index, path, problem = item.encode(list[i])
      if not index then return nil, values.step(i) .. path, problem end
      z = exact.add(first_and_rest.join { index, z }, 1)
    end
    return z
  end)
end

--- An index's digits in the factorial base say which of the numbers that are left comes next.
---@param length integer
---@return Enumeration
function collections.permutations(length)
  length = enumeration.expect_length(length, "the argument of enum.permutations")
  local size = 1
  for factor = 2, length do size = exact.mul(size, factor) end

  local function ascending()
    local list = {}
    for i = 1, length do list[i] = i end
    return list
  end

  return new(size, function(z)
    local list, left = ascending(), ascending()
    for i = length, 1, -1 do z, list[i] = exact.divide(z, length - i + 1) end
    for i = 1, length do list[i] = table.remove(left, list[i] + 1) end
    return list
  end, function(list)
    if not values.is_list(list) or #list ~= length then return refuse(list, "a list of " .. length) end
    local z, left = 0, ascending()
    for i, number in ipairs(list) do
      local place = 1
      while left[place] and left[place] ~= number do place = place + 1 end
      if not left[place] then
        local wanted = "an integer from 1 to " .. length .. " that has not come before"
        return nil, values.step(i), select(3, refuse(number, wanted))
      end
      z = exact.add(exact.mul(z, #left), place - 1)
      table.remove(left, place)
    end
    return z
  end)
end

---@param item Enumeration
---@return Enumeration
function collections.subsets(item)
  enumeration.expect(item, "the argument of enum.subsets")

  return new(item.size and exact.shift(1, item.size), function(z)
    local list, first = {}, 0
    while z ~= 0 do
      local chunk
      z, chunk = exact.divide(z, 1 << CHUNK)
      for index = first, first + CHUNK - 1 do
        if chunk == 0 then break end
        if chunk & 1 == 1 then list[#list + 1] = item.decode(index) end
        chunk = chunk >> 1
      end
      first = first + CHUNK
    end
    return list
  end, function(list)
    if not values.is_list(list) then return refuse(list, "a list") end
    ---@type Exact, integer, Exact, Exact
    local z, chunk, first, previous = 0, 0, 0, -1
    for i, element in ipairs(list) do
      local index, path, problem = item.encode(element)
      if not index then return nil, values.step(i) .. path, problem end
      if index <= previous then
        return nil, values.step(i), select(3, refuse(element, "later in the enumeration than the item before it"))
      end
      if exact.sub(index, first) >= CHUNK then z, chunk, first = exact.add(z, exact.shift(chunk, first)), 0, index end
      chunk, previous = chunk | 1 << exact.sub(index, first), index
    end
    return exact.add(z, exact.shift(chunk, first))
  end)
end

return collections
