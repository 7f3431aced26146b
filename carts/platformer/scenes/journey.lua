-- A journey: a new level of each theme, until one is lost.

local ending = require("scenes.ending")
local highscore = require("highscore")
local levels = require("levels")

---@class Result
---@field lit integer the beacons that were reached
---@field points integer
---@field unfinished integer the points of the level that is being played
---@field theme string that of the last level played
---@field difficulty string
---@field is_best boolean?

---@param difficulty string
return function(difficulty)
  ---@type Result
  local result = { lit = 0, points = 0, unfinished = 0, theme = levels.THEMES[1], difficulty = difficulty }
  for _, theme in ipairs(levels.THEMES) do
    local code = series.generate({ theme = theme, difficulty = difficulty })
    local score = series.play(code, result)
    result.theme = theme
    if not score then
      result.points = result.points + result.unfinished
      break
    end
    -- A level that was lost is then waiting in the practice deck.
    series.record(code, score)
    result.points = result.points + score[2]
    if not score[1] then
      break
    end
    result.lit = result.lit + 1
  end
  result.is_best = highscore.submit(result.points, difficulty)
  os.run(ending, result)
end
