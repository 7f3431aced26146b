-- Comparing values by their contents, and naming them in messages.

local import, _, _ENV = ...
local exact = import("exact")

local LONGEST_SHOWN <const> = 40
local MOST_LISTED <const> = 12

local values = {}

--- Whether a value is a table, and not a big.
---@param value any
---@return boolean
function values.is_table(value) return type(value) == "table" and not exact.is_big(value) end

--- A value in a few characters.
---@param value any
---@return string
function values.show(value)
  if type(value) == "string" then
    return '"' .. (#value > LONGEST_SHOWN and string.sub(value, 1, LONGEST_SHOWN) .. "..." or value) .. '"'
  elseif values.is_table(value) then
    return #value > 0 and "a list of " .. #value or "a table"
  elseif type(value) == "function" or type(value) == "thread" then
    return "a " .. type(value)
  end
  local text = tostring(value)
  return #text > LONGEST_SHOWN and string.sub(text, 1, 12) .. "... (" .. #text .. " digits)" or text
end

--- `"a", "b" or "c"`
---@param list any[]
---@return string
function values.alternatives(list)
  local shown = {}
  for i = 1, math.min(#list, MOST_LISTED) do shown[i] = values.show(list[i]) end
  if #list > MOST_LISTED then shown[#shown + 1] = "one of " .. #list - MOST_LISTED .. " more" end
  local last = table.remove(shown) or "nothing"
  return #shown > 0 and table.concat(shown, ", ") .. " or " .. last or last
end

--- `.name` or `[1]`
---@param key any
---@return string
function values.step(key)
  if type(key) == "string" and string.find(key, "^[%a_][%w_]*$") then return "." .. key end
  return "[" .. values.show(key) .. "]"
end

--- Where two values first differ, and what each has there; nothing if they are alike. Functions have no contents to
--- compare, so any two are alike.
---@param a any
---@param b any
---@param met? table<table, table<table, true>> the pairs that are being compared, which ends cycles
---@return string? path
---@return any a
---@return any b
function values.difference(a, b, met)
  if a == b or type(a) == "function" and type(b) == "function" then return end
  if not (values.is_table(a) and values.is_table(b)) then return "", a, b end
  met = met or {}
  met[a] = met[a] or {}
  if met[a][b] then return end
  met[a][b] = true
  for key, item in next, a do
    local path, left, right = values.difference(item, rawget(b, key), met)
    if path then return values.step(key) .. path, left, right end
  end
  for key, item in next, b do
    if rawget(a, key) == nil then return values.step(key), nil, item end
  end
end

--- A string that is the same for values that are alike, and seldom for others.
---@param value any
---@param depth integer how many tables deep to look
---@return string
function values.fingerprint(value, depth)
  if type(value) == "table" and not exact.is_big(value) and depth > 0 then
    local parts = {}
    for key, item in next, value do
      parts[#parts + 1] = values.fingerprint(key, 0) .. "=" .. values.fingerprint(item, depth - 1)
    end
    table.sort(parts)
    return "{" .. table.concat(parts, ",") .. "}"
  elseif type(value) == "number" then
    return tostring(math.tointeger(value) or value)
  end
  return (type(value) == "string" or type(value) == "boolean" or exact.is_big(value)) and tostring(value) or type(value)
end

--- A copy that shares no table that can be changed. Keys and metatables are shared, and so are read-only tables such
--- as made sprites, which a copy could not stand for.
---@param value any
---@param copies? table<table, table> those made so far, which keeps cycles
---@return any
function values.copy(value, copies)
  if not values.is_table(value) or not pcall(rawset, value, values, nil) then return value end
  copies = copies or {}
  if copies[value] then return copies[value] end
  local copy, metatable = {}, getmetatable(value)
  copies[value] = copy
  for key, item in next, value do copy[key] = values.copy(item, copies) end
  return type(metatable) == "table" and setmetatable(copy, metatable) or copy
end

--- Whether a value is a table with the keys 1 to n and no others.
---@param value any
---@return boolean
function values.is_list(value)
  if not values.is_table(value) then return false end
  local count = 0
  for key in next, value do
    count = count + 1
    if key ~= count then return false end
  end
  return true
end

return values
