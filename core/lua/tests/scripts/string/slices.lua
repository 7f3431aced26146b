print(("hello"):sub(2, -2), ("hello"):sub(-3), ("hello"):sub(0), #("hello"):sub(4, 2)) --> ell	llo	hello	0
print(("hello"):sub(math.mininteger, math.maxinteger), #("hello"):sub(math.maxinteger)) --> hello	0
print(("abc"):byte(), ("abc"):byte(-2, 10)) --> 97	98	99
print(select("#", ("abc"):byte(0)), select("#", ("abc"):byte(4))) --> 0	0
print(string.char(72, "105", 33.0), #string.char()) --> Hi!	0
print(string.char(("0"):rep(50) .. "65", ("0"):rep(50) .. "66")) --> AB
print(pcall(string.char, 65, 256)) --> false	bad argument #2 to 'string.char' (value out of range)
print(("MiXed 1é"):upper(), ("MiXed 1É"):lower(), ("abc"):reverse(), ("a\0b"):len(), string.len(-1.5))
--> MIXED 1é	mixed 1É	cba	3	4
print(("ab"):rep(3), ("ab"):rep(3, ", "), ("ab"):rep(1, ","), (""):rep(3, "-"), #("ab"):rep(-1, ","))
--> ababab	ab, ab, ab	ab	--	0
print(pcall(string.sub, "abc", 1.5))
--> false	bad argument #2 to 'string.sub' (number has no integer representation)
print(pcall(string.upper)) --> false	bad argument #1 to 'string.upper' (string expected, got no value)
