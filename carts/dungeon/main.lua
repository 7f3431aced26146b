-- Underwick: a roguelike in which every dungeon is a number. levels.lua defines a dungeon, rules.lua and foes.lua say
-- what happens in a turn, and scenes/floor.lua plays one floor.

local adventure = require("scenes.adventure")
local chooser = require("scenes.chooser")
local levels = require("levels")
local preview = require("preview")
local runs = require("runs")
local title = require("scenes.title")
local words = require("words")

words.load()
series.declare({
  {
    name = "Dungeons",
    levels = levels.ALL,
    play = adventure.play,
    describe = function(score) return words.get("score", score[2]) end,
    preview = preview,
  },
})

while true do
  local choice = os.run(title)
  if choice == "continue" then
    os.run(adventure.resume, runs.load())
  elseif choice == "new" then
    os.run(adventure.begin, series.encode(levels.ALL:random()))
  elseif choice == "choose" then
    local code = os.run(chooser)
    if code then
      os.run(adventure.begin, code)
    end
  else
    os.run(adventure.demonstrate, levels.ALL:random())
  end
end
