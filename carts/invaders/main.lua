-- Invaders: a series in which every battle is a number. levels.lua defines a level, and scenes/battle.lua plays it.

local battle = require("scenes.battle")
local campaign = require("scenes.campaign")
local levels = require("levels")
local preview = require("preview")
local title = require("scenes.title")

local THEMES = { "space", "underwater", "volcano" }
local DIFFICULTIES = { "normal", "easy", "hard" }

---@param name string
---@param edition Edition
---@return table
local function version(name, edition)
  return {
    name = name,
    levels = edition.levels,
    params = { theme = THEMES, difficulty = DIFFICULTIES },
    generate = edition.generate,
    play = battle.play,
    describe = function(score) return score[2] .. " points" end,
    preview = preview,
  }
end

series.declare({ version("Classic", levels.CLASSIC), version("Mothership", levels.MOTHERSHIP) })

while true do
  local choice = os.run(title)
  if choice == "campaign" then
    os.run(campaign)
  elseif choice == "levels" then
    series.menu({ back = true })
  else
    battle.demonstrate((series.decode(series.generate({ theme = THEMES[math.random(#THEMES)] }))))
  end
end
