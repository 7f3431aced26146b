-- Six battles, each made to order, until one is lost.

local ending = require("scenes.ending")
local highscore = require("highscore")

local CLASSIC, MOTHERSHIP = 1, 2
local STAGES = {
  { version = CLASSIC, params = { theme = "space", difficulty = "easy" } },
  { version = MOTHERSHIP, params = { theme = "underwater", difficulty = "easy" } },
  { version = CLASSIC, params = { theme = "volcano", difficulty = "normal" } },
  { version = MOTHERSHIP, params = { theme = "space", difficulty = "normal" } },
  { version = CLASSIC, params = { theme = "underwater", difficulty = "hard" } },
  { version = MOTHERSHIP, params = { theme = "volcano", difficulty = "hard" } },
}

---@class Result
---@field won integer the battles that were won
---@field stages integer the battles in all
---@field points integer
---@field unfinished integer the points of the battle that is being played
---@field theme string that of the last one played
---@field is_best boolean?

return function()
  local result = { won = 0, stages = #STAGES, points = 0, unfinished = 0, theme = "space" } ---@type Result
  for _, stage in ipairs(STAGES) do
    local code = series.generate(stage.params, stage.version)
    local score = series.play(code, result)
    if not score then
      result.points = result.points + result.unfinished
      break
    end
    -- A battle that was lost is then waiting in the practice deck.
    series.record(code, score)
    result.points, result.theme = result.points + score[2], stage.params.theme
    if not score[1] then
      break
    end
    result.won = result.won + 1
  end

  result.is_best = highscore.submit(result.points)
  if result.points > 0 then
    os.run(ending, result)
  end
end
