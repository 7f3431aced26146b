-- The table functions in their general case, where reading an item or comparing two may run any Lua code.
-- The natives have checked the arguments, and made the numbers among them integers.

local internal = ...
local error, tointeger, type, ult = error, math.tointeger, type, math.ult
local bad_argument, concat, unpack = internal.bad_argument, table.concat, table.unpack

local MAX_VALUES <const> = 999999
local MAX_SORTED <const> = 0x7FFFFFFF

---@param list table
---@return integer
local function length(list)
  return tointeger(#list) or error("object length is not an integer")
end

---@param list table
---@param position integer?
---@param value any
function internal.insert(list, position, value)
  local free = length(list) + 1
  if position then
    if not ult(position - 1, free) then bad_argument(2, "position out of bounds") end
    if free > position then
      for i = free, position + 1, -1 do list[i] = list[i - 1] end
    end
  end
  list[position or free] = value
end

---@param list table
---@param position integer?
---@return any
function internal.remove(list, position)
  local last = length(list)
  position = position or last
  if position ~= last and ult(last, position - 1) then bad_argument(2, "position out of bounds") end
  local removed = list[position]
  while position < last do
    list[position] = list[position + 1]
    position = position + 1
  end
  list[position] = nil
  return removed
end

---@param list table
---@param separator string?
---@param first integer?
---@param last integer?
---@return string
function internal.concat(list, separator, first, last)
  local count, items = length(list), {}
  for i = first or 1, last or count do
    local item = list[i]
    if type(item) ~= "string" and type(item) ~= "number" then
      error("invalid value (" .. type(item) .. ") at index " .. i .. " in table for 'concat'")
    end
    items[#items + 1] = item
  end
  return concat(items, separator)
end

---@param source table
---@param first integer
---@param last integer
---@param to integer
---@param target table?
---@return table
function internal.move(source, first, last, to, target)
  local overlaps = to > first and to <= last and (target == nil or source == target)
  target = target or source
  if overlaps then
    for i = last - first, 0, -1 do target[to + i] = source[first + i] end
  else
    for i = 0, last - first do target[to + i] = source[first + i] end
  end
  return target
end

---@param list table
---@param first integer?
---@param last integer?
---@return any ...
function internal.unpack(list, first, last)
  first, last = first or 1, last or length(list)
  if first > last then return end
  if not ult(last - first, MAX_VALUES) then error("too many results to unpack") end
  local items = {}
  for i = 0, last - first do items[i + 1] = list[first + i] end
  return unpack(items, 1, last - first + 1)
end

local function less_than(a, b) return a < b end

--- Sorts `to[first..last]`, given the same items in `from`, which it spoils. A merge sort, because it is stable, ends
--- whatever the comparator answers, and calls it least.
---@param from table
---@param to table
---@param first integer
---@param last integer
---@param less fun(a: any, b: any): any
local function merge_sort(from, to, first, last, less)
  local middle = (first + last) // 2
  if first < middle then merge_sort(to, from, first, middle, less) end
  if middle + 1 < last then merge_sort(to, from, middle + 1, last, less) end

  local left, right = first, middle + 1
  local a, b = from[left], from[right]
  for i = first, last do
    if less(b, a) then
      to[i] = b
      if right == last then
        for rest = left, middle do to[last - middle + rest] = from[rest] end
        return
      end
      right = right + 1
      b = from[right]
    else
      to[i] = a
      if left == middle then
        for rest = right, last do to[rest] = from[rest] end
        return
      end
      left = left + 1
      a = from[left]
    end
  end
end

--- The list changes only at the end, so an error in the comparator loses none of its items.
---@param list table
---@param less? fun(a: any, b: any): any
function internal.sort(list, less)
  local count = length(list)
  if count < 2 then return end
  if count >= MAX_SORTED then bad_argument(1, "array too big") end
  local scratch, sorted = {}, {}
  for i = 1, count do
    local item = list[i]
    scratch[i], sorted[i] = item, item
  end
  merge_sort(scratch, sorted, 1, count, less or less_than)
  -- A comparator that puts each end before the other is no order. Stock Lua objects only past three items.
  if less and count > 3 and less(sorted[count], sorted[1]) and less(sorted[1], sorted[count]) then
    error("invalid order function for sorting")
  end
  for i = 1, count do list[i] = sorted[i] end
end
