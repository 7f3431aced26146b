-- Bramble: a maze chase in which every maze is a number. levels.lua defines a maze, and scenes/garden.lua plays it.

local garden = require("scenes.garden")
local levels = require("levels")
local preview = require("preview")
local title = require("scenes.title")
local year = require("scenes.year")

series.declare({
  {
    name = "Gardens",
    levels = levels.ALL,
    params = { season = levels.SEASON_NAMES },
    generate = levels.generate,
    play = garden.play,
    describe = function(score) return score[2] .. " points" end,
    preview = preview,
  },
})

while true do
  local choice = os.run(title, year.reached())
  if choice == "play" then
    os.run(year.play, 1)
  elseif choice == "continue" then
    os.run(year.play, year.reached())
  elseif choice == "mazes" then
    series.menu({ back = true })
  else
    os.run(garden.demonstrate)
  end
end
