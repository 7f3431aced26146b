-- Enumerations whose values have one of each of several parts.

local import, natives, _ENV = ...
local enumeration, exact, values = import("enumeration"), import("exact"), import("values")
local new_pairing = import("pairing")
local new, refuse, expect = enumeration.new, enumeration.refuse, enumeration.expect

local products = {}

--- Tables that have a value of each part, under the key at the same place in `keys`, or else under that place.
---@param parts Enumeration[]
---@param keys string[]?
---@return Enumeration
local function product(parts, keys)
  local pairing, known = new_pairing(parts), {}
  for _, key in ipairs(keys or {}) do known[key] = true end

  return new(pairing.size, function(z)
    local row, value = pairing.split(z), {}
    for i, part in ipairs(parts) do value[keys and keys[i] or i] = part.decode(row[i]) end
    return value
  end, function(value)
    if not values.is_table(value) or not keys and #value > #parts then
      return refuse(value, keys and "a table" or "a list of " .. #parts)
    end
    for key in next, value do
      if not (known[key] or not keys and parts[key]) then
        return nil, values.step(key), "is not one of its parts" .. (keys and ": " .. values.alternatives(keys) or "")
      end
    end
    local row = {}
    for i, part in ipairs(parts) do
      local key = keys and keys[i] or i
      local index, path, problem = part.encode(value[key])
      if not index then return nil, values.step(key) .. path, problem end
      row[i] = index
    end
    return pairing.join(row)
  end)
end

---@param ... Enumeration
---@return Enumeration
function products.tuple(...) return product(enumeration.expect_all("enum.tuple", ...)) end

---@param item Enumeration
---@param length integer
---@return Enumeration
function products.array(item, length)
  expect(item, "argument 1 of enum.array")
  local parts = {}
  for i = 1, enumeration.expect_length(length, "the length of enum.array") do parts[i] = item end
  return product(parts)
end

---@param fields table<string, Enumeration>
---@return Enumeration
function products.record(fields)
  if not values.is_table(fields) then error("enum.record takes a table, not " .. values.show(fields)) end
  local names, parts = {}, {}
  for name in pairs(fields) do
    if type(name) ~= "string" then error("the keys of enum.record must be names, not " .. values.show(name)) end
    names[#names + 1] = name
  end
  table.sort(names)
  for i, name in ipairs(names) do parts[i] = expect(fields[name], "the field '" .. name .. "' of enum.record") end
  return product(parts, names)
end

--- The pairing of a `dep` whose tails are finite: one block of indices after another. Only counting finds where a
--- block starts, so the starts are kept.
---@param heads Exact? how many blocks there are
---@param block_size fun(head: integer): Exact
---@return Pairing
local function new_blocks(heads, block_size)
  local starts = { 0 }

  local function start(head)
    if head > natives.MAX_DEP_HEADS then
      error("enum.dep with finite tails counts through at most " .. natives.MAX_DEP_HEADS .. " heads")
    end
    for known = #starts, head do starts[known + 1] = exact.add(starts[known], block_size(known - 1)) end
    return starts[head + 1]
  end

  local blocks = { size = heads and start(heads) }

  function blocks.split(z)
    while starts[#starts] <= z do start(#starts) end
    local low, high = 1, #starts
    while high - low > 1 do
      local middle = (low + high) // 2
      if starts[middle] <= z then low = middle else high = middle end
    end
    return { low - 1, exact.sub(z, starts[low]) }
  end

  function blocks.join(row)
    -- Counting past the block refuses one that `split` could not reach.
    start(exact.add(row[1], 1))
    return exact.add(start(row[1]), row[2])
  end

  return blocks
end

---@param heads Enumeration
---@param tails_of fun(head: any): Enumeration
---@return Enumeration
function products.dep(heads, tails_of)
  expect(heads, "argument 1 of enum.dep")
  enumeration.expect_function(tails_of, "argument 2 of enum.dep")
  local are_finite

  local function tails(head)
    local found = expect(tails_of(head), "the result of enum.dep's function for " .. values.show(head))
    if are_finite == nil then are_finite = found.size ~= nil end
    if are_finite ~= (found.size ~= nil) then error("the tails of enum.dep must be all finite or all infinite") end
    return found
  end

  local pairing
  if heads.size == 0 or tails(heads.decode(0)).size then
    pairing = new_blocks(heads.size, function(index) return tails(heads.decode(index)).size end)
  else
    pairing = new_pairing { heads, { size = nil } }
  end

  return new(pairing.size, function(z)
    local row = pairing.split(z)
    local head = heads.decode(row[1])
    return { head, tails(head).decode(row[2]) }
  end, function(value)
    if not values.is_list(value) or #value ~= 2 then return refuse(value, "a list of a head and a tail") end
    local head, path, problem = heads.encode(value[1])
    if not head then return nil, "[1]" .. path, problem end
    local tail
    tail, path, problem = tails(value[1]).encode(value[2])
    if not tail then return nil, "[2]" .. path, problem end
    return pairing.join { head, tail }
  end)
end

return products
