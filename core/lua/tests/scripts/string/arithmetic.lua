local function failure(f) return (select(2, pcall(f)):gsub("^.-:%d+: ", "")) end

print("1" + 2, "0x10" * "2", " 1.5 " - 1, "7" // 2, "7" % "4", "2" ^ 2, "1" / 2, -"3") --> 3	32	0.5	3	3	4.0	0.5	-3
print("a" + setmetatable({}, { __add = function(left, right) return left .. type(right) end })) --> atable
print(failure(function() return "a" + 1 end)) --> attempt to add a 'string' with a 'number'
print(failure(function() return {} * "1" end)) --> attempt to mul a 'table' with a 'string'
print(getmetatable("").__index == string) --> true
