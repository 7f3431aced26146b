local log = {}
local function closer(name, failure)
  return setmetatable({}, { __close = function(_, error_value)
    log[#log + 1] = name .. ":" .. tostring(error_value)
    if failure then error(failure, 0) end
  end })
end
local function flush() print(table.concat(log, " ")) log = {} end

local function returns(...)
  local first <close>, _ = closer("first")
  local second <close> = closer("second")
  return ...
end
print(returns(1, nil, 3)) --> 1	nil	3
flush() --> second:nil first:nil

print(pcall(function()
  local outer <close> = closer("outer")
  local inner <close> = closer("inner", "replaced")
  error("original", 0)
end)) --> false	replaced
flush() --> inner:original outer:replaced

for _ in next, { 1, 2 }, nil, closer("loop") do break end
flush() --> loop:nil

local suspended = coroutine.create(function() local held <close> = closer("held", "late") coroutine.yield() end)
coroutine.resume(suspended)
print(coroutine.close(suspended)) --> false	late
print(coroutine.status(suspended), coroutine.close(suspended)) --> dead	true
print(pcall(coroutine.wrap(function() local held <close> = closer("wrapped") error({}, 0) end)) == false, #log) --> true	2
