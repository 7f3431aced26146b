-- Where stock Lua's answer depends on the machine, or is an error.

local nan = 0 / 0
print(("%f %g %5a %E"):format(nan, -nan, nan, -nan)) --> nan nan   nan NAN
print(string.pack(">f", -nan) == "\x7F\xC0\0\0", string.pack(">d", -nan) == "\x7F\xF8\0\0\0\0\0\0") --> true	true
print(string.dump) --> nil

local resume = coroutine.wrap(function() return ("a-b"):gsub("%a", coroutine.yield) end)
print(resume(), resume("x"), resume("y")) --> a	b	x-y	2

local waiting = setmetatable({}, { __tostring = function() return coroutine.yield("asked") end })
resume = coroutine.wrap(string.format)
print(resume("<%d %3s %d>", 1, waiting, 2), resume("x")) --> asked	<1   x 2>
