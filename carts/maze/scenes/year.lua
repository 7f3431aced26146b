-- The whole game: a new maze for each season, until one is lost or winter is won.

local ending = require("scenes.ending")
local highscore = require("highscore")
local seasons = require("seasons")

---@class Year
---@field points integer of the gardens that are over
---@field unfinished integer the points of the garden that is being played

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
  local so_far = { points = 0, unfinished = 0 } ---@type Year
  local is_best, lost_in = false, nil
  for season = first, #seasons do
    remember(season)
    local code = series.generate({ season = seasons[season].name })
    local score = series.play(code, so_far)
    if not score then
      highscore.submit(so_far.points + so_far.unfinished)
      return
    end
    -- A maze that was lost is then waiting in the practice deck.
    series.record(code, score)
    so_far.points = so_far.points + score[2]
    is_best = highscore.submit(so_far.points) or is_best
    if not score[1] then
      lost_in = seasons[season]
      break
    end
  end
  os.run(ending, so_far.points, is_best, lost_in)
end

return year
