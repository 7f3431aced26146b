print(("[%d] [%5i] [%-5d] [%+05d] [% d] [%.3d] [%.0d]"):format(1, 2, 3, 4, 5, -6, 0))
--> [1] [    2] [3    ] [+0004] [ 5] [-006] []
print(("%x %#X %#06x %#o %u %c"):format(-1, 255, 255, 8, -1, 65))
--> ffffffffffffffff 0XFF 0x00ff 010 18446744073709551615 A
print(("[%f] [%5.2f] [%.0f] [%#.0f] [%08.2f]"):format(1 / 3, 2.675, 2.5, 3, -1.5))
--> [0.333333] [ 2.67] [2] [3.] [-0001.50]
print(("%e %.0E %g %g %g %#.3G"):format(1234.5, 1e100, 1e5, 1e6, 1e-5, 1))
--> 1.234500e+03 1E+100 100000 1e+06 1e-05 1.00
print(("%a %A %.1a %.0a %a %a"):format(1, 255.5, 1.03125, 1.5, 5e-324, -0.0))
--> 0x1p+0 0X1.FFP+7 0x1.0p+0 0x2p+0 0x0.0000000000001p-1022 -0x0p+0
print(("[%05f] [%-5G]"):format(math.huge, -math.huge)) --> [  inf] [-INF ]
print(("[%s] [%5s] [%-5s] [%.2s] %s %s 100%%"):format("a", "b", "c", "def", nil, 1.0))
--> [a] [    b] [c    ] [de] nil 1.0 100%
print(("%q"):format('a"\\\r\0001\127')) --> "a\"\\\13\0001\127"
print(("%q %q %q %q %q %q"):format(0.5, math.mininteger, math.huge, 0 / 0, 7, false))
--> 0x1p-1 0x8000000000000000 1e9999 (0/0) 7 false
print(("[%8p]"):format(1)) --> [  (null)]
print(("%p"):format(print) == tostring(print):match(" (.*)"), ("%p"):format {} ~= ("%p"):format(_G))
--> true	true

local point = setmetatable({}, { __tostring = function() return ("(%d, %d)"):format(1, 2) end })
print(("%d %s %8s %.2s end"):format(0, point, point, point)) --> 0 (1, 2)   (1, 2) (1 end

for _, template in ipairs { "%y", "%", "%#d", "%100d", "%.1c", "%5q", "%d %d", "%" .. ("0"):rep(21) .. "d" } do
  print(select(2, pcall(string.format, template, 1)))
end
--> invalid conversion '%y' to 'format'
--> invalid conversion '%' to 'format'
--> invalid conversion specification: '%#d'
--> invalid conversion specification: '%100d'
--> invalid conversion specification: '%.1c'
--> specifier '%q' cannot have modifiers
--> bad argument #3 to 'string.format' (no value)
--> invalid format (too long)
print(pcall(string.format, "%d", 1.5))
--> false	bad argument #2 to 'string.format' (number has no integer representation)
print(pcall(string.format, "%5s", "a\0")) --> false	bad argument #2 to 'string.format' (string contains zeros)
print(pcall(string.format, "%q", {})) --> false	bad argument #2 to 'string.format' (value has no literal form)
