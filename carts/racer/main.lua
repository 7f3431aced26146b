-- Hairpin: a racer in 3D, in which every track is a number. levels.lua defines a level, track.lua makes a road of it,
-- and view.lua turns that into triangles. scenes/circuit.lua plays a race.

local circuit = require("scenes.circuit")
local levels = require("levels")
local preview = require("preview")
local title = require("scenes.title")
local tracks = require("scenes.tracks")

series.declare({
  {
    name = "Hairpin",
    levels = levels.ALL,
    params = { theme = levels.THEMES, bends = levels.BENDS },
    generate = levels.generate,
    play = circuit.play,
    describe = function(score)
      return ("%s, at an average of %s km/h"):format(score[1] and "First" or "Beaten", score[2])
    end,
    preview = preview,
  },
})

local featured, demos = series.featured(), 0
local setup = { level = series.decode(featured[1]), laps = 3, players = 1, has_rivals = true } ---@type Setup
while true do
  local choice = os.run(title, setup.level)
  if choice == "codes" then
    series.menu({ back = true })
  elseif choice == "demo" then
    demos = demos + 1
    os.run(circuit.demonstrate, (series.decode(featured[demos % #featured + 1])))
  else
    setup.players, setup.has_rivals = choice == "versus" and 2 or 1, choice ~= "trial"
    while os.run(tracks, setup) do
      repeat
        local is_again = os.run(circuit.race, setup)
      until not is_again
    end
  end
end
