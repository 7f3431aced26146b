-- Integer arithmetic and bit operations within 32 bits, and a sieve.
local longest = 0
for start = 1, 60000 do
  local n, length = start, 1
  while n ~= 1 do
    n = n % 2 == 0 and n // 2 or 3 * n + 1
    length = length + 1
  end
  if length > longest then longest = length end
end

local crc = 0xFFFFFFFF
for byte = 1, 400000 do
  crc = crc ~ (byte & 0xFF)
  for _ = 1, 8 do crc = (crc >> 1) ~ (0xEDB88320 & -(crc & 1)) end
end

local composite, primes = {}, 0
for n = 2, 500000 do
  if not composite[n] then
    primes = primes + 1
    for multiple = n * n, 500000, n do composite[multiple] = true end
  end
end
print(longest, crc, primes)
