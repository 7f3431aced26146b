local meta = {}
for _, event in ipairs { "add", "sub", "mul", "div", "mod", "pow", "idiv", "band", "bor", "bxor", "shl", "shr" } do
  meta["__" .. event] = function(left) return event .. (type(left) == "table" and "<" or ">") end
end
meta.__unm, meta.__bnot, meta.__len = function() return "unm" end, function() return "bnot" end, function() return 7 end
meta.__concat = function(left, right) return "(" .. tostring(left) .. " " .. tostring(right) .. ")" end
meta.__tostring = function() return "o" end
meta.__call = function(_, ...) return select("#", ...), ... end
meta.__eq, meta.__lt, meta.__le = function() return 1 end, function(left) return left == 1 end, function() end
local o = setmetatable({}, meta)

print(o + 1, 1 + o, o - 1, 1 - o, o * 2, 2 * o, o / 2, 2 / o, o % 2, 2 ^ o, o // 2) --> add<	add>	sub<	sub>	mul<	mul>	div<	div>	mod<	pow>	idiv<
print(o & 1, 1 | o, 1 ~ o, o << 1, 1 >> o, -o, ~o, #o) --> band<	bor>	bxor>	shl<	shr>	unm	bnot	7
print("a" .. "b" .. o .. 1 .. 2 .. o) --> ab(o 1(2 o))
print(o == {}, o ~= {}, o == 1, 1 < o, o > 1, o < 1, o <= o) --> true	false	false	true	true	false	false
print(o("x", nil)) --> 2	x	nil

local base = { inherited = 1 }
local object = base
for _ = 1, 20 do object = setmetatable({}, { __index = object, __newindex = object }) end
object.stored = 2
print(object.inherited, object.missing, rawget(object, "stored"), base.stored) --> 1	nil	nil	2

local guarded = setmetatable({}, { __metatable = "locked", __pairs = function() return ipairs { "only" } end })
print(getmetatable(guarded), pcall(setmetatable, guarded, nil)) --> locked	false	cannot change a protected metatable
for key, value in pairs(guarded) do print(key, value) end --> 1	only
