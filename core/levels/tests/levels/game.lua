local function play(level)
  local noise, presses = math.random(1000), 0
  os.thread(function()
    while true do os.write("go", math.random(4) == 1) end
  end)
  for frame = 1, level.frames do
    local pad = os.read1("controller")
    presses = presses + (pad.pressed.a and 1 or 0) + (pad.released.a and 100 or 0)
    if pad.pressed.select then series.give_up() end
    if frame == 3 then noise = noise * 1000 + os.run(function() return math.random(1000) end) end
    gfx.rect(frame, 0, 4, 4, 0xFF0000)
    os.write()
  end
  return { presses > 0, presses, noise, os.thread(function() end), math.random() }
end

local second = enum.record { theme = enum.of { "cave", "sky" }, frames = enum.range(5, 60), tag = enum.nat }

series.declare {
  { levels = enum.record { frames = enum.range(5, 104) }, play = play },
  {
    name = "Deluxe",
    levels = second,
    params = { theme = { "cave", "sky" }, length = { 10, 50 } },
    generate = function(params) return { theme = params.theme, frames = params.length, tag = math.random(1 << 30) } end,
    play = play,
  },
}
