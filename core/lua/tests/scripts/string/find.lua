print(("a.b.c"):find(".", 3, true)) --> 4	4
print(("one two"):find("two")) --> 5	7
print(("abc"):find("", 4)) --> 4	3
print(("abc"):find("", 5)) --> nil
print(("key = value"):find("(%w+)%s*=%s*()")) --> 1	6	key	7
print(("abcabc"):find("^abc", -3)) --> 4	6
print(("  padded text  "):match("^%s*(.-)%s*$")) --> padded text
print(("<a><b>"):match("<(.-)>"), ("<a><b>"):match("<(.*)>"), ("xxaxb"):match("x-b"), ("ab"):match("a?a?b"))
--> a	a><b	xb	ab
print(("f(a(b)c) d)"):match("%b()"), ("say 'it' now"):match("(['\"])(.-)%1")) --> (a(b)c)	'	it
print(("THE (quick) fox"):match("%f[%l]%a+"), ("end"):find("%f[%z]")) --> quick	4	3
print(("a]-^b"):match("[]^-]+"), ("x_9-"):match("[%a_0-9]+"), ("a$b"):match("a$b"), ("1a\0"):find("%D[^%g]"))
--> ]-^	x_9	a$b	2	3
print(("abc"):match("((a)(b))")) --> ab	a	b

-- This one backtracks a great deal, and succeeds.
print((("a"):rep(12) .. "cab"):find("(a*)(a*)(a+)b")) --> 14	15			a

for _, pattern in ipairs { "a%", "[a", "%b(", "%fa", "a.)", "(a", "(a)%2", "(a%1)" } do
  print(select(2, pcall(string.find, "ab", pattern)))
end
--> malformed pattern (ends with '%')
--> malformed pattern (missing ']')
--> malformed pattern (missing arguments to '%b')
--> missing '[' after '%f' in pattern
--> invalid pattern capture
--> unfinished capture
--> invalid capture index %2
--> invalid capture index %1
