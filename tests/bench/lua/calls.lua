-- Recursion, tail calls, several results and varargs.
local function fib(n)
  if n < 2 then return n end
  return fib(n - 1) + fib(n - 2)
end

local function gcd(a, b)
  if b == 0 then return a end
  return gcd(b, a % b)
end

local function divide(a, b) return math.floor(a / b), a % b end

local function sum(...)
  local total = 0
  for i = 1, select("#", ...) do total = total + select(i, ...) end
  return total
end

local total = fib(32)
for i = 1, 400000 do
  local quotient, rest = divide(i, 7)
  total = total + gcd(i, 5040) + sum(quotient, rest, i)
end
print(total)
