-- The whole game: a new maze for each season, until one is lost or winter is won.

local ending = require("scenes.ending")
local highscore = require("highscore")
local seasons = require("seasons")

local year = {}

--- The latest season that the player has come to, from which they may continue.
---@return integer
function year.reached()
  return (save.read() or {}).reached or 1
end

---@param season integer
local function remember(season)
  save.write({ reached = math.max(season, year.reached()) })
end

---@param first integer the season to start in
function year.play(first)
  local points, is_best, lost_in = 0, false, nil
  for season = first, #seasons do
    remember(season)
    local code = series.generate({ season = seasons[season].name })
    local score = series.play(code, points)
    if not score then
      return
    end
    -- A maze that was lost is then waiting in the practice deck.
    series.record(code, score)
    points = points + score[2]
    is_best = highscore.submit(points) or is_best
    if not score[1] then
      lost_in = seasons[season]
      break
    end
  end
  os.run(ending, points, is_best, lost_in)
end

return year
