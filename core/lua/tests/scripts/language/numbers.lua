-- Integers have 64 bits on both sides of the point where the VM starts to allocate them.
local edge = 1 << 50
print(edge - 1, edge, -edge, -edge - 1) --> 1125899906842623	1125899906842624	-1125899906842624	-1125899906842625
print(edge + edge - edge == edge, edge * 1.0 == edge, math.type(edge * edge)) --> true	true	integer
print(math.maxinteger + 1 == math.mininteger, math.mininteger // -1, math.mininteger % -1) --> true	-9223372036854775808	0
print(7 // 2, -7 // 2, 7 % -4, -7 % 4, 7.5 // 2, -7.5 % 2, 5 % math.huge, -5 % math.huge) --> 3	-4	-1	1	3.0	0.5	5.0	inf
print(1 / 2, 4 / 2, 2 ^ 10, 1e15, 1e100, -0.0, 1 / 0, 0.1 + 0.2, 1e-5, 123456.789e10) --> 0.5	2.0	1024.0	1e+15	1e+100	-0.0	inf	0.3	1e-05	1.23456789e+15
print(1 << 63, 1 << 64, -1 >> 1, 1 << -1, 3.0 | 4, ~0) --> -9223372036854775808	0	9223372036854775807	0	7	-1
print((1 << 53) + 1 > 2.0 ^ 53, math.maxinteger < 2.0 ^ 63, math.maxinteger + 0.0 == math.maxinteger) --> true	true	false
print("10" + 1, "0x10" * 1, "1e1" // 1, 10 .. 20, tonumber(" 0x1p4 "), tonumber("z", 36), tonumber("1e")) --> 11	16	10.0	1020	16.0	35	nil

local keys = { [edge] = "wide", [2 ^ 60] = "float", [1.0] = "one" }
print(keys[edge + 0.0], keys[1 << 60], keys[1], math.type(next({ [2 ^ 60] = 0 }))) --> wide	float	one	integer

local seen = {}
for i = edge - 1, edge + 1 do seen[#seen + 1] = i - edge end
for i = math.maxinteger - 1, math.huge do seen[#seen + 1] = math.maxinteger - i end
for i = 1, 0.5, -0.25 do seen[#seen + 1] = i end
print(table.concat(seen, " ")) --> -1 0 1 1 0 1.0 0.75 0.5
