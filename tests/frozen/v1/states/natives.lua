-- Stops a process in every native that can be stopped, with every kind of object in the heap, and then shows what
-- each of them returns. Frames 20 to 24 each spend more than a tick inside one long-running native.
local lines = {}
local function show(...)
  local parts = table.pack(...)
  for i = 1, parts.n do parts[i] = tostring(parts[i]) end
  lines[#lines + 1] = table.concat(parts, " ", 1, parts.n)
end
local function nap(...)
  os.wait(30 - os.frame())
  return ...
end
local function slow(event, f) return setmetatable({}, { [event] = function(...) return f(nap(...)) end }) end
local function constant(value) return function() return value end end
local function closing(name) return slow("__close", function() show("closed", name) end) end
local function proxy(list)
  return setmetatable({}, {
    __index = function(_, key) return nap(list[key]) end,
    __newindex = function(_, key, value) list[key] = nap(value) end,
    __len = function() return #list end,
  })
end
local function ranked(rank) return setmetatable({ rank }, { __lt = function(a, b) return nap(a[1] < b[1]) end }) end

local weak = setmetatable({ [lines] = "kept" }, { __mode = "k" })
local words = ("one two three"):gmatch("%a+")
local kinds = { 1, 2.5, "text", 1 << 60, enum.pow(3, 99), words(), words, gfx.new_sprite { "12" }, [2.5] = weak }
package.preload.sleepy = function() return nap("required") end

local cases = {
  function() return pcall(nap, "pcall") end,
  function() return xpcall(nap, print, "xpcall") end,
  function() return xpcall(error, function(message) return nap(message .. " handled") end, "raised") end,
  function() return pcall(function() local _ <close> = closing("in error") error("unwound", 0) end) end,
  function() local _ <close> = closing("on return") return "left" end,
  function() return tostring(slow("__tostring", constant("tostring"))) end,
  function() return print("before", slow("__tostring", constant("print")), "after") end,
  function() return ("%d %s %d"):format(1, slow("__tostring", constant("format")), 2) end,
  function() return ("abc"):gsub("%a", function(letter) return nap(letter:upper()) end) end,
  function() return ("abc"):gsub("b", slow("__index", constant("!"))) end,
  function() return "x" + slow("__add", constant("string arithmetic")) end,
  function() return select(3, pairs(slow("__pairs", function() return next, {}, "pairs" end))) end,
  function() for i, item in ipairs(proxy { "ipairs" }) do return i, item end end,
  function() return coroutine.resume(coroutine.create(nap), "resume") end,
  function() return coroutine.wrap(function() coroutine.yield(nap("wrap")) end)() end,
  function() return pcall(coroutine.wrap(function() local _ <close> = closing("in wrap") error("wrapped", 0) end)) end,
  function()
    local held = coroutine.create(function() local _ <close> = closing("by close") coroutine.yield() end)
    coroutine.resume(held)
    return coroutine.close(held)
  end,
  function()
    local yielded = coroutine.wrap(function(...) return "yield", ..., coroutine.yield() end)
    yielded(1)
    return yielded(nap(2))
  end,
  function()
    local victim = os.thread(function() local _ <close> = closing("by kill") os.wait(999) end)
    os.write()
    return os.kill(victim)
  end,
  function() local _ <close> = closing("by exit") os.exit() end,
  function() return math.max(ranked(1), ranked(2))[1], math.min(ranked(1), ranked(2))[1] end,
  function() return math.min(ranked(3), ranked(4))[1] end,
  function() local list = { 3, 1, 2 } table.sort(list, function(a, b) return nap(a < b) end) return list[1] end,
  function() local list = { "b" } table.insert(proxy(list), 1, "a") return list[1], list[2] end,
  function() return table.remove(proxy { "remove", "stay" }, 1) end,
  function() return table.concat(proxy { "con", "cat" }) end,
  function() return table.move(proxy { "move" }, 1, 1, 1, {})[1] end,
  function() return table.unpack(proxy { "un", "pack" }) end,
  function() return require("sleepy") end,
  function() local pieces = { "'load'", "return " } return load(function() return nap(table.remove(pieces)) end)() end,
  function() return load("local nap = ... return nap('compiled in RAM')")(nap) end,
  function() return pcall(gfx.batch, nap) end,
  function() return slow("__index", constant("index")).field, "a" .. slow("__concat", constant("concat")) end,
  function() return ranked(1) < ranked(2), #slow("__len", constant(7)), slow("__call", constant("call"))() end,
  function() for _, code in utf8.codes("é!") do show(nap(code)) end end,
  function() os.write("spot", { x = 1, y = 2 }) return #nap(os.near("spot", 0, 0, 9)) end,
  function() return nap(words()), kinds[4], kinds[5], kinds[2.5][lines], gfx.size(kinds[8]) end,
  -- The bitwise and arithmetic instructions.
  function(a, b)
    a, b = nap(13), 5
    return a & b, a | b, a ~ b, a << b, a >> 1, ~a, a ^ b, a // b, a % b, a / b, -a, a & 6, a | 6, a ~ 6, a << 2, a >> b
  end,
}
for number, case in ipairs(cases) do
  os.thread(function() show(number, case()) end)
end

local haystack = ("a"):rep(250)
local long = {
  function() return haystack:find("a-a-[bc]") end,
  function() for found in (haystack .. "b"):gmatch("a-a-[c]?$") do return #found end end,
  function() return select(2, (haystack .. "b"):gsub("a-a-[cd]", "")) end,
  function()
    local pattern, numbers, length = ("%.3f"):rep(200), {}, 0
    for i = 1, 200 do numbers[i] = i / 7 end
    for _ = 1, 400 do length = length + #pattern:format(table.unpack(numbers)) end
    return length
  end,
  function()
    for _ = 1, 2000 do collectgarbage() end
    return "collected"
  end,
}
os.thread(function()
  os.wait(20)
  for number, job in ipairs(long) do
    show("long", number, job())
    os.write()
  end
  series.declare { { levels = enum.below(9), play = function(level) return os.run(function() os.wait(9) return level end) end } }
  os.wait(1)
  show("level", series.play(series.code(7)))
end)

while true do
  for i, line in ipairs(lines) do gfx.text(line:sub(1, 37), (i - 1) // 28 * 224, (i - 1) % 28 * 9) end
  os.write()
end
