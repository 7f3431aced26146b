-- Code from `load` runs long enough to be specialised, while collections move it and put other code where it was.
local template = "local t, name = ... for _ = 1, 400 do t.%s = t.%s + %d end return name .. '%s', t.%s"
local function make(field, step) return load(template:format(field, field, step, field, field)) end

local kept = make("kept", 1)
for round = 1, 6 do
  local field = "f" .. round
  local t = { [field] = 0, kept = 0.5 }
  local name, sum = make(field, round)(t, "n")
  assert(name == "n" .. field and sum == 400 * round)
  collectgarbage()
  assert(select(2, kept(t, "")) == 400.5)
end

-- A function of the file's own calls each in turn, from one place.
local total = 0
for round = 1, 4 do
  local add = load("return function(n) return n + " .. round .. " end")()
  for _ = 1, 400 do total = add(total) end
  collectgarbage()
end
print(total) --> 4000

print(pcall(load("local n = 0 for i = 1, 999 do n = n + (i < 999 and 1 or {}) end", "=text")))
--> false	text:1: attempt to perform arithmetic on a table value
