-- MAX_CAPTURES
print(select("#", ("a"):match(("()"):rep(32)))) --> 32
print(pcall(string.match, "a", ("()"):rep(33))) --> false	too many captures

-- MAX_PATTERN_CHOICES
local subject = ("a"):rep(201)
print(#subject:match(("a?"):rep(200))) --> 200
print(pcall(string.match, subject, ("a?"):rep(201))) --> false	pattern too complex

print(#string.rep("", 1e18), #string.rep("", 1e18, "")) --> 0	0
print(pcall(string.rep, "x", 1 << 31)) --> false	resulting string too large
print(pcall(string.rep, "xy", math.maxinteger, "z")) --> false	resulting string too large
print(string.packsize("c2147483639 c8")) --> 2147483647
print(pcall(string.packsize, "c2147483639 c9"))
--> false	bad argument #1 to 'string.packsize' (format result too large)
