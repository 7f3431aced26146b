local list = { "b", "d" }
table.insert(list, "e")
table.insert(list, 1, "a")
table.insert(list, 3, "c")
print(table.concat(list, ","), table.remove(list), table.remove(list, 1), table.concat(list, "", 2)) --> a,b,c,d,e	e	a	cd
print(table.remove({}), table.concat(table.move({ 1, 2, 3 }, 1, 3, 2), ""), table.unpack({ 1, 2 }, 0, 2)) --> nil	1123	nil	1	2
print(pcall(table.insert, list, 9, "x")) --> false	bad argument #2 to 'table.insert' (position out of bounds)
print(pcall(table.concat, { 1, {} })) --> false	invalid value (table) at index 2 in table for 'concat'

-- The same functions, through metamethods.
local backing = { 3, 1, 2 }
local proxy = setmetatable({}, { __index = backing, __newindex = backing, __len = function() return #backing end })
table.insert(proxy, 2, 9)
table.sort(proxy)
print(table.remove(proxy, 1), table.concat(proxy, "-"), table.unpack(proxy)) --> 1	2-3-9	2	3	9
print(pcall(table.remove, proxy, 9)) --> false	bad argument #2 to 'table.remove' (position out of bounds)

local mixed, words = { 2.5, 1, -3, 1 << 60 }, { "b", "", "ab", "a" }
table.sort(mixed)
table.sort(words)
print(table.concat(mixed, " "), table.concat(words, ",")) --> -3 1 2.5 1152921504606846976	,a,ab,b
print(pcall(table.sort, { 1, 2, 3, 4 }, function() return true end)) --> false	invalid order function for sorting

-- Items that come later, or before 1, do not hide the end of a list that grows up to them.
for _, others in ipairs { { 0 }, { -1, 0 }, { 0, 7 }, { 7 }, { 6, 7, 8, 0.5 } } do
  local t = {}
  for _, key in ipairs(others) do t[key] = true end
  for i = 1, 6 do t[i] = true end
  assert(t[#t] and t[#t + 1] == nil)
end
