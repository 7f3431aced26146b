-- The score serves each ball, counts the points, and ends the match. The high score is the longest rally.

local ball = require("ball")
local court = require("court")
local ease = require("ease")
local highscore = require("highscore")
local style = require("style")
local timer = require("timer")
local ui = require("widgets")

local DIGIT_OFFSET_X, DIGIT_Y = 23, 18
local POP_FRAMES = 30 -- also the rest between rallies
local CALL_FRAMES = 45
local CALL_Y = 182
local NOTABLE_RALLY, RALLY_Y = 3, 232

local score = { TO_WIN = 5 }

---@param call string
local function announce(call)
  for _ in timer.over(CALL_FRAMES) do
    ui.text(call, CALL_Y, style.GOLD, 2)
  end
end

--- Draws the scoreboard's digits.
---@param points table<Side, integer>
---@param scorer Side? whose digit is swollen
---@param pop number? by how much, from 0 to 1
local function draw(points, scorer, pop)
  for side, count in pairs(points) do
    local swell = side == scorer and pop or 0
    gfx.draw({
      spr = gfx.sprite("digits", count + 1),
      x = court.NET_X - side.facing * DIGIT_OFFSET_X,
      y = DIGIT_Y,
      sx = 1 + swell * swell,
      tint = side.color,
      flash = ease.mix(0, style.WHITE, swell),
      layer = style.PLAY_LAYER,
    })
  end
end

---@class Result
---@field winner Side
---@field points table<Side, integer>
---@field rally integer the most returns in one rally
---@field is_record boolean whether no match has had more

--- Runs the match, and ends its world with a Result.
function score.run()
  local points = { [court.LEFT] = 0, [court.RIGHT] = 0 }
  local receiver, longest, is_record = court.LEFT, 0, false
  local scorer ---@type Side
  repeat
    local left, right = points[court.LEFT], points[court.RIGHT]
    if math.max(left, right) == score.TO_WIN - 1 then
      os.thread(announce, "MATCH POINT")
    end
    os.thread(ball.run, receiver, left + right)
    local returns = 0
    repeat
      draw(points)
      if returns >= NOTABLE_RALLY then
        local color = returns > highscore.best() and style.GOLD or style.WHITE
        ui.label("RALLY " .. returns, court.NET_X - court.HALF_LENGTH, RALLY_Y, color, "left")
      end
      os.wait(1)
      returns = returns + #os.read("hit")
      scorer = os.read1("point")
    until scorer

    longest, is_record = math.max(longest, returns), highscore.submit(returns) or is_record
    points[scorer], receiver = points[scorer] + 1, court.opponent(scorer)
    for time in timer.over(POP_FRAMES) do
      draw(points, scorer, 1 - time)
    end
  until points[scorer] == score.TO_WIN

  draw(points)
  os.exit("done", { winner = scorer, points = points, rally = longest, is_record = is_record })
end

return score
