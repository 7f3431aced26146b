local function try(f) print(select(2, pcall(f))) end
local player, nothing = {}, nil

try(function() return player.pos.x end) --> names.lua:4: attempt to index a nil value (field 'pos')
try(function() nothing.x = 1 end) --> names.lua:5: attempt to index a nil value (upvalue 'nothing')
try(function() local speed; return speed * 2 end) --> names.lua:6: attempt to perform arithmetic on a nil value (local 'speed')
try(function() missing() end) --> names.lua:7: attempt to call a nil value (global 'missing')
try(function() player:jump() end) --> names.lua:8: attempt to call a nil value (method 'jump')
try(function() return "score: " .. player.score end) --> names.lua:9: attempt to concatenate a nil value (field 'score')
try(function() return #nothing end) --> names.lua:10: attempt to get length of a nil value (upvalue 'nothing')
try(function() return player < 1 end) --> names.lua:11: attempt to compare table with number
try(function() local half = 0.5; return half | 1 end) --> names.lua:12: number (local 'half') has no integer representation
try(function() player[nothing] = 1 end) --> names.lua:13: table index is nil
try(function() for _ = 1, "ten" do end end) --> names.lua:14: bad 'for' limit (number expected, got string)
try(function() for _ in player do end end) --> names.lua:15: attempt to call a table value (for iterator 'for iterator')
try(function() local file <close> = player end) --> names.lua:16: variable 'file' got a non-closable value
try(function() return setmetatable({}, { __name = "Vector" }) + 1 end) --> names.lua:17: attempt to perform arithmetic on a Vector value
try(function() return ("x"):rep({}) end) --> names.lua:18: bad argument #1 to 'rep' (number expected, got table)
try(function() return math.floor() end) --> names.lua:19: bad argument #1 to 'floor' (number expected, got no value)
try(function() table.sort({ 1, "a" }) end) --> attempt to compare string with number
try(function() error("the caller's fault", 2) end) --> the caller's fault
try(function() (function() error("the caller's fault", 2) end)() end) --> names.lua:22: the caller's fault
print(xpcall(error, function(value) return value + 1 end, 41)) --> false	42
print(xpcall(error, error) == false) --> true
try(function() assert(nothing, "no level") end) --> names.lua:25: no level
print(pcall(assert, false, "bare")) --> false	bare
