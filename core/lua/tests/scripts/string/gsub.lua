print(("one two"):gsub("(%w+) (%w+)", "%2 %1 (%0) 100%%")) --> two one (one two) 100%	1
print(("abc"):gsub("", "-")) --> -a-b-c-	4
print(("a b"):gsub("%w*", "<%1>")) --> <a> <b>	2
print(("aaa"):gsub("^a", 1.5)) --> 1.5aa	1
print(("aaa"):gsub("()a", "%1", 2)) --> 12a	2
print(("$a $b $c"):gsub("%$(%a)", { a = 1, b = false })) --> 1 $b $c	3
print(("$a $b"):gsub("%$(%a)", setmetatable({ a = "own" }, { __index = function(_, key) return key:upper() end })))
--> own B	2
print(("1+2 3+4"):gsub("(%d)%+(%d)", function(a, b) if a == "1" then return a + b end end)) --> 3 3+4	2
print(("ab cd"):gsub("%a+", function(word) return word:gsub(".", "%0%0") end)) --> aabb ccdd	2

local long = ("x"):rep(300):gsub("()x", function(position) return position .. "," end)
print(#long, long:sub(1, 8), long:sub(-8)) --> 1092	1,2,3,4,	299,300,

print(pcall(string.gsub, "a", "a", "%2")) --> false	invalid capture index %2
print(pcall(string.gsub, "a", "a", "%")) --> false	invalid use of '%' in replacement string
print(pcall(string.gsub, "a", "a", { a = {} })) --> false	invalid replacement value (a table)
print(pcall(string.gsub, "a", "a"))
--> false	bad argument #3 to 'string.gsub' (string/function/table expected, got no value)
