-- What Lua leaves to the implementation, and Everett fixes.

local show = require("show")

local order = { 1, 2, z = 1, a = 2, m = 3, [10] = 4, [0.5] = 5 }
order.z = nil
order.z, order[3] = 6, 3
show("pairs", order, #{ 1, nil, 3 })

local words = { "pear", "fig", "plum", "kiwi", "yam", "date" }
table.sort(words, function(a, b) return #a < #b end)
show("sort", words, table.move(words, 1, 2, 2, { 0 }))

show("random", math.random(0), math.random(), math.random(6), math.random(-5, 5))
show("floats", ("%a %a %a %a %a %a"):format(math.sin(1e9), math.tan(2), math.exp(0.3), math.log(7, 3), 2.5 ^ 1.3,
  math.atan(1, -3)), 0 / 0, 1e100, -0.0, 2 ^ 53, 1 / 3)
show("integers", math.maxinteger + 1, -7 // 2, -7 % 3, 1 << 62, math.tointeger(3.0), "0x10" + 1)
show("strings", ("%5.2f %x %q"):format(math.pi, 255, "a\n"), string.pack("<i2d", -2, 1), utf8.len("café"),
  ("a=1, b=22"):gsub("(%w+)=(%d+)", "%2=%1"))
show("serials", tostring({}), tostring(print), tostring(coroutine.create(print)))

local squares = coroutine.wrap(function()
  local _ <close> = setmetatable({}, { __close = function() show("closed") end })
  for i = 1, 2 do coroutine.yield(i * i) end
end)
show("coroutines", squares(), squares(), squares(), select(2, pcall(error, { 7 })), load("return 6 * 7")())
show("bigs", tostring(enum.pow(3, 50) // 7), enum.mul(3, 4), series.check("aax5z"))
