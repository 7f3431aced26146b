local text = "aé日😀"
print(utf8.char(97, 233, 26085, 128512) == text, utf8.len(text), utf8.len(text, -4), utf8.codepoint(text, 1, -1))
--> true	4	1	97	233	26085	128512
print(utf8.offset(text, 3), utf8.offset(text, -1), utf8.offset(text, 0, 5), utf8.offset(text, 5), utf8.offset(text, 6))
--> 4	7	4	11	nil
print(text:gsub(utf8.charpattern, "%0.")) --> a.é.日.😀.	4

local found = {}
for position, code in utf8.codes(text) do found[#found + 1] = position .. ":" .. code end
print(table.concat(found, " ")) --> 1:97 2:233 4:26085 7:128512

-- A surrogate and a code past Unicode pass only when lax; an overlong form never does.
local beyond = utf8.char(0xD800, 0x7FFFFFFF)
print(utf8.len(beyond)) --> nil	1
print(#beyond, utf8.len(beyond, 1, -1, true), utf8.codepoint(beyond, 1, -1, true)) --> 9	2	55296	2147483647
print(utf8.len("a\xC0\x80", 1, -1, true)) --> nil	2

print(pcall(utf8.char, 0x80000000)) --> false	bad argument #1 to 'utf8.char' (value out of range)
print(pcall(utf8.codepoint, "\xE6\x97")) --> false	invalid UTF-8 code
print(pcall(utf8.codepoint, "a", 1, 2)) --> false	bad argument #3 to 'utf8.codepoint' (out of bounds)
print(pcall(utf8.offset, text, 1, 3)) --> false	initial position is a continuation byte
print(pcall(utf8.codes("é\x80"), "é\x80", 0)) --> false	invalid UTF-8 code
