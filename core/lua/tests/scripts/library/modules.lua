print(load("return 1 + ...")(2), load("return x", "name", "t", { x = 3 })()) --> 3	3
print(load("x = = 1", "=typo")) --> nil	typo:1: unexpected symbol near '='
print(load("return 1", "text", "b")) --> nil	attempt to load a text chunk (mode is 'b')
local pieces = { "return ", "'from", " pieces'" }
print(load(function() return table.remove(pieces, 1) end)()) --> from pieces
print(pcall(load("error('here')\n-- a second line"))) --> false	[string "error('here')..."]:1: here

local runs = 0
package.preload["deep.module"] = function(...) runs = runs + 1 return table.concat({ ... }, " ") end
print(require "deep.module", require "deep.module" == package.loaded["deep.module"], runs) --> deep.module :preload:	true	1
print(require "string" == string, (pcall(require, "no.such.module"))) --> true	false

local function where() local info = debug.getinfo(2, "Sl") return info.short_src, info.source, info.currentline end
print(where()) --> modules.lua	@modules.lua	14
print(debug.getinfo(where, "S").linedefined, debug.getinfo(print).what, debug.getinfo(50)) --> 13	C	nil

package.preload.hen, package.preload.egg = function() require "egg" end, function() require "hen" end
print(select(2, pcall(require, "hen")):match "requires.*") --> requires nest too deeply: do 'egg' and 'hen' require each other?
for depth = 1, 200 do package.preload["m" .. depth] = function() return depth < 200 and require("m" .. depth + 1) + 1 or 1 end end
print((require "m1")) --> 200
