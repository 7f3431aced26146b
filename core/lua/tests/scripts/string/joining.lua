-- A long string that grows by `..` is hashed in parts, and must be the same string as one that is made at once.
local strings, parts = { "", "" }, { {}, {} }
for i = 1, 120 do
  local which = i % 7 < 5 and 1 or 2
  local part = ("x"):rep(i % 11 * 9)
  strings[which] = strings[which] .. part .. i
  table.insert(parts[which], part .. i)
  assert(strings[which] == table.concat(parts[which]))
end
print(#strings[1], #strings[2]) --> 4131	1566

local a, b = ("a"):rep(600), ("a"):rep(599) .. "b"
print(a .. "" == a, a .. "a" == ("a"):rep(601), b .. "a" == a .. "a", (b .. a):sub(600, 601)) --> true	true	false	ba
