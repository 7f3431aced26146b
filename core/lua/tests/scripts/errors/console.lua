-- ours: messages that stock Lua does not have.
print(pcall(function() io.write("x") end)) --> false	console.lua:2: attempt to index a nil value (global 'io'): the console has no `io`; keep data with `save.write` and `save.read`
print(pcall(require, "io")) --> false	module 'io' not found: the console has no `io`; keep data with `save.write` and `save.read`
print(pcall(function() dofile("x.lua") end)) --> false	console.lua:4: attempt to call a nil value (global 'dofile'): the console has no files; load a cart's modules with `require`
print(load("\27Lua")) --> nil	attempt to load a binary chunk (the console loads only text)

local function compare() error("deep") end
local function sort() table.sort({ 1, 2 }, compare) end
local function tail() return sort() end
print(select(2, xpcall(function() tail() end, debug.traceback))) --> console.lua:7: deep
--> stack traceback:
--> 	[C]: in function 'error'
--> 	console.lua:7: in function <console.lua:7>
--> 	[C]: in function 'table.sort'
--> 	console.lua:8: in function <console.lua:8>
--> 	(...tail calls...)
--> 	console.lua:10: in function <console.lua:10>
--> 	[C]: in function 'xpcall'
--> 	console.lua:10: in main chunk

local built_in = require "built_in"
print(pcall(function() built_in(function() print(debug.traceback()) end) end)) --> stack traceback:
--> 	console.lua:22: in function <console.lua:22>
--> 	[C]: in upvalue 'built_in'
--> 	console.lua:22: in function <console.lua:22>
--> 	[C]: in function 'pcall'
--> 	console.lua:22: in main chunk
--> false	console.lua:22: refused

error(setmetatable({}, { __tostring = function() return "an uncaught object" end })) --> an uncaught object
