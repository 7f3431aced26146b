-- Integers that use all 64 bits, which this VM has to allocate: FNV-1a and xorshift.
local hash, state = 0xCBF29CE484222325, 88172645463325252
for i = 1, 5000000 do
  hash = (hash ~ (i & 0xFF)) * 0x100000001B3
end
for _ = 1, 3000000 do
  state = state ~ (state << 13)
  state = state ~ (state >> 7)
  state = state ~ (state << 17)
end
print(hash, state)
