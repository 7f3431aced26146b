local function all(...)
  local found = {}
  for first, second in string.gmatch(...) do found[#found + 1] = first .. (second and "=" .. second or "") end
  return "[" .. table.concat(found, "|") .. "]"
end

print(all("one two  three", "%a+")) --> [one|two|three]
print(all("a:1, b:2", "(%w+):(%w+)")) --> [a=1|b=2]
print(all("a,,b,", "[^,]*")) --> [a||b|]
print(all("abc", "()")) --> [1|2|3|4]
print(all("one two three", "%a+", -7), all("abc", "", 5)) --> [o|three]	[]
print(all("^a^a", "^a")) --> [^a|^a]

local letters = ("ab"):gmatch(".")
print(letters(), coroutine.wrap(letters)(), select("#", letters()), select("#", letters())) --> a	b	0	0
