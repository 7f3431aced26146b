-- The game that commands.py times. It writes `size.lua`, the rooms, the art, the map and the tunes around this.

local size = require("size")

local FRAMES, COLUMNS, TILE = 600, 64 * size, 16

---@type (fun(thing: table, frame: integer))[]
local movers = {}
for number = 1, 10 * size do
  movers[number] = require("rooms.room" .. number)
end

---@param number integer
local function creature(number)
  local thing = { spr = "creature" .. number, x = math.random(COLUMNS * TILE), y = math.random(252) }
  while true do
    movers[number % #movers + 1](thing, os.frame())
    os.write("gfx", thing)
  end
end

---@param level { speed: integer }
---@return integer
local function play(level)
  local score = 0
  snd.music("tune" .. level.speed % size + 1)
  for number = 1, 20 * size do
    os.thread(creature, number)
  end
  for frame = 1, FRAMES do
    if os.read1("controller").pressed.a then
      score = score + 1
      snd.play("blip")
    end
    gfx.camera(0, { x = frame * level.speed % (COLUMNS * TILE - 448) })
    gfx.map("world")
    gfx.text("Score " .. score, 8, 8, 0xFFFFFF, { layer = 7 })
    os.write()
  end
  return score
end

local levels = enum.record({ speed = enum.range(1, 4) })
series.declare({
  {
    levels = levels,
    generate = function()
      return levels:random()
    end,
    play = play,
  },
})
while true do
  os.run(play, { speed = 2 })
end
