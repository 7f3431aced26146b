-- ours: each limit at its value and one past it.
-- heavy

-- MAX_CALL_DEPTH. The chunk and pcall are two of the calls.
local function nest(calls) if calls > 1 then nest(calls - 1) end end
print(pcall(nest, 199998)) --> true
print(pcall(nest, 199999)) --> false	limits.lua:5: stack overflow (more than 200000 nested calls)
local looping = setmetatable({}, { __index = function(self, key) return self[key] end })
print(pcall(function() return looping.x end)) --> false	limits.lua:8: stack overflow (more than 200000 nested calls)

-- MAX_HANDLER_DEPTH
local function handle_with(calls) return xpcall(nest, function() nest(calls - 1) return "handled" end, math.huge) end
print(handle_with(200)) --> false	handled
print(handle_with(201)) --> false	error in error handling

-- MAX_COROUTINE_DEPTH
local function resume(levels)
  if levels == 0 then return "reached" end
  return select(2, coroutine.resume(coroutine.create(resume), levels - 1))
end
print(resume(200)) --> reached
print(resume(201)) --> C stack overflow (more than 200 nested coroutines)

-- MAX_VALUES
local function count(...) return select("#", ...) end
print(count(table.unpack({}, 1, 999999))) --> 999999
print(pcall(table.unpack, {}, 1, 1000000)) --> false	too many results to unpack
print(pcall(count, 1, table.unpack({}, 1, 999999))) --> false	limits.lua:25: stack overflow (more than 999999 arguments)

-- MAX_METAMETHOD_CHAIN
local function chain(event, last, links)
  for _ = 1, links do last = setmetatable({}, { [event] = last }) end
  return last
end
print(pcall(function() return chain("__index", { x = 1 }, 2000).x end)) --> true	1
print(pcall(function() return chain("__index", { x = 1 }, 2001).x end)) --> false	limits.lua:36: '__index' chain too long; possible loop
print(pcall(chain("__call", count, 2000))) --> true	2000
print(pcall(chain("__call", count, 2001))) --> false	'__call' chain too long; possible loop

-- MAX_LOAD_SOURCE
print(type(load((" "):rep(4 << 20), "=blank"))) --> function
print(load((" "):rep((4 << 20) + 1), "=blank")) --> nil	blank: chunk is longer than 4 MiB

-- MAX_COLLISIONS. These keys are found by working out the table's hash; no others come near the limit.
local function bucket_start(key)
  local run = key * 0x9E3779B97F4A7C15
  return (run ~ run >> 32) * 0x9E3779B97F4A7C15 >> 32
end
local function collide(keys)
  local t = {}
  for i = 1, keys do t[i << 20 | -bucket_start(i << 20) & 63] = true end
  return "stored"
end
print(pcall(collide, 32)) --> true	stored
print(pcall(collide, 33)) --> false	limits.lua:51: too many table keys with the same hash
