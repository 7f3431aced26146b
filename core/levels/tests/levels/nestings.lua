-- Builds random enumerations, and checks that `at` and `index` are inverses.

local random = math.random

local function show(value)
  if getmetatable(value) or type(value) ~= "table" then return tostring(value) end
  local parts = {}
  for key, item in pairs(value) do parts[#parts + 1] = key .. "=" .. show(item) end
  return "{" .. table.concat(parts, ",") .. "}"
end

local leaves = {
  function() return enum.nat end,
  function() return enum.int end,
  function() return enum.below(random(0, 6)) end,
  function() return enum.below(enum.pow(3, random(30, 50))) end,
  function() return enum.range(random(-5, 0), random(0, 5)) end,
  function() return enum.range(math.mininteger, math.maxinteger) end,
  function() return enum.of { false, "a", { 1 }, { x = { 2 } }, 0.5 } end,
  function() return enum.permutations(random(0, 22)) end,
  function() return enum.subsets(enum.below(random(0, 130))) end,
}

local function several(make)
  local parts = {}
  for i = 1, random(0, 4) do parts[i] = make() end
  return table.unpack(parts)
end

local branches = {
  function(make) return enum.tuple(several(make)) end,
  function(make) return enum.either(several(make)) end,
  function(make) return enum.array(make(), random(0, 5)) end,
  function(make) return enum.record { b = make(), a = make() } end,
  function(make) return enum.concat(enum.below(random(0, 3)), enum.permutations(21), make()) end,
  function(make) return enum.subsets(enum.either(enum.nat, make())) end,
  -- A list of one possible item is as long as its index.
  function(make) return enum.list(enum.either(enum.below(2), make())) end,
  function(make) return enum.map(make(), function(v) return { boxed = v } end, function(v) return v.boxed end) end,
  function(make)
    local e = make()
    return enum.delay(function() return e end, e:count())
  end,
  function(make)
    local e = make()
    return e:count() == 0 and e or enum.except(e, e:random(9), e:random(9))
  end,
  function(make)
    local e = enum.either(enum.below(1), make())
    return enum.dep(enum.below(random(0, 4)), function(head) return enum.tuple(enum.below(head + 1), e) end)
  end,
}

local function nesting(depth)
  if depth == 0 then return leaves[random(#leaves)]() end
  return branches[random(#branches)](function() return nesting(random(0, depth - 1)) end)
end

local checked = 0
for seed = 1, 300 do
  math.randomseed(seed)
  local e, seen = nesting(3), {}
  local count = e:count()
  local indices = { 0, 1, 2, 3, 4, 5, 6, 7, math.maxinteger, enum.add(math.maxinteger, 1), enum.sub(count or 9, 1) }
  for bits = 10, 100, 30 do indices[#indices + 1] = enum.nat:random(enum.pow(2, bits)) end
  for _, index in ipairs(indices) do
    if index >= 0 and index < (count or math.huge) then
      local value = e:at(index)
      assert(e:index(value) == index, "seed " .. seed .. ", index " .. index)
      assert((seen[show(value)] or index) == index, "seed " .. seed .. " has a value twice")
      seen[show(value)], checked = index, checked + 1
    end
  end
  os.write()
end
print(checked > 3000)
