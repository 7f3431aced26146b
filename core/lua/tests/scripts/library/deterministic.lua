-- ours: what stock Lua leaves to the machine or to chance is fixed here, and these lines may never change.
local first, second = {}, function() end
print(second, first, second, print, (coroutine.running())) --> function: 0x00000001	table: 0x00000002	function: 0x00000001	function: 0x00000003	thread: 0x00000004
print(0 / 0, -(0 / 0), math.sqrt(-1), string.format("%f", -(0 / 0)), string.pack(">d", -(0 / 0)):byte(1, 2)) --> nan	nan	nan	nan	127	248

local people = {}
for i, age in ipairs { 3, 1, 3, 2, 1, 3, 2 } do people[i] = { age = age, id = i } end
table.sort(people, function(a, b) return a.age < b.age end)
for i, person in ipairs(people) do people[i] = person.id end
print(table.concat(people, " ")) --> 2 5 4 7 1 3 6

local equal = { 1.0, 1, 0, -0.0, 0.0 }
table.sort(equal)
print(table.concat(equal, " ")) --> 0 -0.0 0.0 1.0 1

math.randomseed(7)
math.randomseed()
print(math.random(1000000)) --> 832134
