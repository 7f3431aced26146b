-- Enumerations whose values come from one of several arms, as `{arm, value}`.

local import, _, _ENV = ...
local enumeration, exact, values = import("enumeration"), import("exact"), import("values")
local add, sub = exact.add, exact.sub

local sums = {}

---@param arms Enumeration[]
---@param split fun(z: Exact): integer, Exact gives the arm, and the index within it
---@param join fun(arm: integer, index: Exact): Exact
---@return Enumeration
local function sum(arms, split, join)
  local size = 0
  for _, arm in ipairs(arms) do size = size and arm.size and add(size, arm.size) end

  return enumeration.new(size, function(z)
    local arm, index = split(z)
    return { arm, arms[arm].decode(index) }
  end, function(value)
    if not values.is_list(value) or #value ~= 2 then
      return enumeration.refuse(value, "a list of an arm's number and a value")
    elseif not arms[value[1]] then
      return nil, "[1]", "is " .. values.show(value[1]) .. ", but must be an arm from 1 to " .. #arms
    end
    local index, path, problem = arms[value[1]].encode(value[2])
    if not index then return nil, "[2]" .. path, problem end
    return join(math.tointeger(value[1]), index)
  end)
end

--- In round r, each arm that has a value with index r gives it.
---@param ... Enumeration
---@return Enumeration
function sums.either(...)
  local arms, sizes = enumeration.expect_all("enum.either", ...), {}
  for _, arm in ipairs(arms) do sizes[#sizes + 1] = arm.size end
  table.sort(sizes)

  local function lasts(arm, round) return not arm.size or round < arm.size end

  return sum(arms, function(z)
    -- Skips the rounds up to where each arm runs out, shortest first.
    local round, left = 0, #arms
    for _, size in ipairs(sizes) do
      local span = exact.mul(sub(size, round), left)
      if z < span then break end
      z, round, left = sub(z, span), size, left - 1
    end
    local more, turn = exact.divide(z, left)
    round = add(round, more)
    local arm = 0
    while turn >= 0 do
      arm = arm + 1
      if lasts(arms[arm], round) then turn = turn - 1 end
    end
    return arm, round
  end, function(chosen, round)
    local z = 0
    for number, arm in ipairs(arms) do
      z = add(z, lasts(arm, round) and add(round, number < chosen and 1 or 0) or arm.size)
    end
    return z
  end)
end

---@param ... Enumeration
---@return Enumeration
function sums.concat(...)
  local arms, starts = enumeration.expect_all("enum.concat", ...), { 0 }
  for i = 1, #arms - 1 do
    if not arms[i].size then error("only the last arm of enum.concat may be infinite; enum.either takes any") end
    starts[i + 1] = add(starts[i], arms[i].size)
  end

  return sum(arms, function(z)
    local arm = #arms
    while z < starts[arm] do arm = arm - 1 end
    return arm, sub(z, starts[arm])
  end, function(arm, index) return add(starts[arm], index) end)
end

return sums
