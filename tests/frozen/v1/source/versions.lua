-- Three versions, which between them use every combinator.

local known, show = require("known"), require("show")

local tree
tree = enum.either(enum.of { "leaf" }, enum.delay(function() return enum.tuple(tree, tree) end))

local finite = enum.record {
  order = enum.permutations(5),
  toys = enum.subsets(enum.of { "ball", "kite", "top" }),
  jump = enum.dep(enum.range(1, 5), function(run) return enum.range(1, run) end),
  door = enum.concat(enum.below(2), enum.except(enum.range(5, 9), 7)),
  even = enum.map(enum.below(9), function(n) return 2 * n end, function(n) return n // 2 end),
  wall = enum.array(enum.below(1000), 6),
}
local infinite = enum.tuple(enum.nat, enum.int, enum.list(enum.below(3)), tree)
local themed = enum.record { theme = enum.of { "cave", "sky" }, delays = enum.array(enum.range(10, 90), 3) }

---@param level any
---@return any score
local function play(level)
  show("level", series.current(), level, math.random(1000), known(series.deck()))
  gfx.clear(0x402030)
  local presses = 0
  for frame = 1, 15 do
    if os.read1("controller").pressed.a then presses = presses + 1 end
    gfx.draw(gfx.invader(math.random(0, 32767)), 224, 126, 0, frame)
    os.write()
  end
  return { presses > 0, presses + 0.5 }
end

---@param params { theme: string }
---@return table level
local function generate(params)
  local level = themed:random()
  level.theme = params.theme
  return level
end

return {
  { levels = finite, play = play },
  { levels = infinite, play = play, generate = function() return infinite:random(1 << 40) end },
  { name = "Themes", levels = themed, play = play, params = { theme = { "cave", "sky" } }, generate = generate },
}
