-- The interpreter does the commonest cases of some operators and library functions itself. Each line is at the edge of one.
local function try(f, ...) return select(2, pcall(f, ...)) end
local function show(...) return select("#", ...), ... end
local big, nan = 1 << 50, 0 / 0

print(math.floor(-0.5), math.ceil(-0.5), math.floor(2.0 ^ 49), math.ceil(2.0 ^ 53), math.floor("2.5"))
--> -1	0	562949953421312	9007199254740992	2
print(math.abs(-big), math.abs(-0.0), math.abs(math.mininteger), math.sqrt(16), math.sqrt(-1) ~= math.sqrt(-1))
--> 1125899906842624	0.0	-9223372036854775808	4.0	true
print(math.max(1, 1.0), math.min(1.0, 1), math.max(1, 2, 3), math.min(2, nan), math.max(7))
--> 1	1.0	3	2	7
print(show(select(2, "a", "b", nil)))
--> 2	b	nil
print(show(select(3, "a", "b")))
--> 0
print(select(-1, "a", "b"), select("#"), select(2.0, "a", "b"))
--> b	0	b
print(show(assert(1, nil, 3)))
--> 3	1	nil	3
local one, two, three = assert("only")
print(one, two, three, type(nil), type(print))
--> only	nil	nil	nil	function
print(("abcdefghij"):byte(9), ("abc"):byte(), ("abc"):byte(-1), ("abc"):byte(2, 2), show((""):byte()))
--> 105	97	99	98	0
print(("abc"):sub(3, 3), ("abc"):sub(4, 4), ("abc"):sub(0, 0), ("abc"):sub(-1, -1), string.sub(123, 2, 2))
--> c			c	2
print(string.char(255):byte(), (pcall(string.char, 256)), (pcall(string.char, -1)))
--> 255	false	false

local list = { 1, nil, 3, 4 }
print(table.remove(list), table.remove(list), #list, table.remove {})
--> 4	3	1	nil
list = { 1, 2, [4] = 4 }
table.insert(list, 3)
print(#list, rawget(list, 4.0), rawget(list, "none"))
--> 4	4	nil
local guarded = setmetatable({}, { __metatable = "hidden", __pairs = function() return ipairs { "mine" } end })
print(getmetatable(guarded), (pcall(setmetatable, guarded, {})), getmetatable {}, getmetatable("").__index == string)
--> hidden	false	nil	true
for key, value, extra in pairs(guarded) do print(key, value, extra) end
--> 1	mine	nil

local function native_last(x) return math.modf(x) end
local function pass(...) return show(...) end
print(native_last(2.5))
--> 2	0.5
print(pass(nil, nil))
--> 2	nil	nil
print(#{ pass(table.unpack({}, 1, 300)) } > 0, (pass(table.unpack({}, 1, 300))))
--> true	300

local Named = {}
function Named.__add(a, b) return type(a) .. "+" .. type(b) end
function Named.__sub(a, b, missing) return missing, a, b end
function Named.__mul() end
function Named.__unm(a, b) return rawequal(a, b) end
function Named.__div(a, b) return math.type(b) or a end
local named = setmetatable({}, Named)
print(named + 1, 1 + named, named - 1, named * 2, -named, named / 2, 2 / named)
--> table+number	number+table	nil	nil	true	integer	2

local function order(a, b) return a < b, a <= b end
local long = ("x"):rep(32)
print(order("abcdefgh", "abcdefgh1"))
--> true	true
print(order("b", "ab"))
--> false	false
print(order("", ""))
--> false	true
print(order("a\0", "a"))
--> false	false
print(order("\200", "a"))
--> false	false
print(order(long .. "b", long .. "a"))
--> false	false
print(order(long, long .. "a"))
--> true	true
for _, n in ipairs { -big, -3, 2, 2.5, big - 1, big } do print(n < 2, n <= -3, n > 2, n >= 2.5, n == 2, n == 2.5) end
--> true	true	false	false	false	false
--> true	true	false	false	false	false
--> false	false	false	false	true	false
--> false	false	true	true	false	true
--> false	false	true	true	false	false
--> false	false	true	true	false	false
for _, n in ipairs { -7, 7, big - 1 } do print(n % 4, n % -3, n // 3, n // -4, n << 13, n >> 1, n << -1, n + 1) end
--> 1	-1	-3	1	-57344	9223372036854775804	9223372036854775804	-6
--> 3	-2	2	-2	57344	3	3	8
--> 3	0	375299968947541	-281474976710656	9223372036854767616	562949953421311	562949953421311	1125899906842624
print(try(function(n) return n < 1 end, nan), nan == nan)
--> false	false
print(show(pcall(function() end)))
--> 1	true
print(pcall(function(a, b, c) return c, b, a end, 1, 2))
--> true	nil	2	1
local ok, first, second = pcall(pcall, pass)
print(ok, first, second, (pcall(pass, table.unpack({}, 1, 300))))
--> true	true	0	true
