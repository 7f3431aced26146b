-- Enumerations that are another one, changed.

local import, _, _ENV = ...
local enumeration, exact, values = import("enumeration"), import("exact"), import("values")
local new, expect, expect_function = enumeration.new, enumeration.expect, enumeration.expect_function

local adapters = {}

---@param source Enumeration
---@param to fun(value: any): any
---@param from fun(value: any): any the inverse of `to`
---@return Enumeration
function adapters.map(source, to, from)
  expect(source, "argument 1 of enum.map")
  expect_function(to, "argument 2 of enum.map")
  expect_function(from, "argument 3 of enum.map, the inverse,")

  return new(source.size, function(z)
    local value = to(source.decode(z))
    if value == nil then error("the first function of enum.map returned nil") end
    return value
  end, function(value)
    if value == nil then return nil, "", "is missing" end
    local understood, original = pcall(from, value)
    if not understood then
      return nil, "", "is " .. values.show(value) .. ", on which enum.map's inverse fails: " .. tostring(original)
    end
    local index, path, problem = source.encode(original)
    if not index then
      return nil, "", "maps back to something " .. (path == "" and "that " or "whose " .. path .. " ") .. problem
    end
    -- An inverse is seldom written to refuse anything. Without this, a stranger would get its neighbour's index.
    local where, given, nearest = values.difference(value, to(original))
    if not where then return index end
    return nil, where, "is " .. values.show(given) .. ", but comes back through enum.map as " .. values.show(nearest)
  end)
end

---@param source Enumeration
---@param ... any
---@return Enumeration
function adapters.except(source, ...)
  expect(source, "argument 1 of enum.except")
  local given, indices, skipped = table.pack(...), {}, {}
  for i = 1, given.n do indices[i] = source:index(given[i]) end
  table.sort(indices)
  for _, index in ipairs(indices) do
    if index ~= skipped[#skipped] then skipped[#skipped + 1] = index end
  end

  return new(source.size and exact.sub(source.size, #skipped), function(z)
    for _, index in ipairs(skipped) do
      if index > z then break end
      z = exact.add(z, 1)
    end
    return source.decode(z)
  end, function(value)
    local z, path, problem = source.encode(value)
    if not z then return nil, path, problem end
    for before, index in ipairs(skipped) do
      if index == z then return nil, "", "is " .. values.show(value) .. ", which enum.except leaves out" end
      if index > z then return exact.sub(z, before - 1) end
    end
    return exact.sub(z, #skipped)
  end)
end

---@param make fun(): Enumeration called when a value is first needed
---@param count Exact?
---@return Enumeration
function adapters.delay(make, count)
  expect_function(make, "argument 1 of enum.delay")
  local size = count ~= nil and enumeration.expect_natural(count, "the count of enum.delay") or nil
  local made

  local function force()
    if made then return made end
    local found = expect(make(), "the result of enum.delay's function")
    if found.size ~= size then
      local expected, actual = size and values.show(size) or "infinite", found.size and values.show(found.size)
      error("the count of enum.delay is " .. expected .. ", but its enumeration's is " .. (actual or "infinite"))
    end
    made = found
    return made
  end

  -- Not tail calls, so that an enumeration which is only itself overflows the stack instead of looping.
  return new(size, function(z) return (force().decode(z)) end, function(value)
    local index, path, problem = force().encode(value)
    return index, path, problem
  end)
end

return adapters
