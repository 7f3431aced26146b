local function count(...) return select("#", ...) end
local function pass(first, ...) return ..., first end
print(count(), count(nil), count(nil, nil), count(pass(1, 2, 3)), count((pass(1, 2, 3)))) --> 0	1	2	2	1
print(select(-1, "a", "b"), select(2, "a", "b", "c")) --> b	b	c
print(count(table.unpack({}, 1, 1000)), #{ table.unpack({ 1, 2, 3 }, 2) }, table.pack(nil, nil).n) --> 1000	2	2
local a, b, c = (function(...) return ... end)(1, 2)
print(a, b, c) --> 1	2	nil
