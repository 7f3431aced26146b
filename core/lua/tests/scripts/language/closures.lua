-- Each turn of a loop, and each pass of a goto, makes fresh variables; closures share the ones that they see.
local makers = {}
for i = 1, 2 do
  local count = i * 10
  makers[i] = { function() count = count + 1 end, function() return i, count end }
end
makers[1][1]()
print(makers[1][2]()) --> 1	11
print(makers[2][2]()) --> 2	20

local n, saved = 0, {}
::again::
local mine = n
saved[#saved + 1] = function() return mine end
n = n + 1
if n < 3 then goto again end
print(saved[1](), saved[2](), saved[3]()) --> 0	1	2

local function countdown(left)
  if left == 0 then return "no frames were kept" end
  return countdown(left - 1)
end
print(countdown(300000)) --> no frames were kept

local function in_sandbox(_ENV) x = y * 2 return x end
print(in_sandbox { y = 21 }, x) --> 42	nil
