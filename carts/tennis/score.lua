-- The score serves each ball, counts the points, and ends the match.

local ball = require("ball")
local court = require("court")
local effects = require("effects")
local style = require("style")
local ui = require("ui")

local DIGIT_OFFSET_X, DIGIT_Y = 23, 18
local POP_FRAMES = 30 -- also the rest between rallies
local CALL_FRAMES = 45
local CALL_Y = 182

local score = { TO_WIN = 5 }

---@param call string
local function announce(call)
  for _ = 1, CALL_FRAMES do
    ui.text(call, CALL_Y, style.GOLD, 2)
    os.wait(1)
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
      flash = effects.grey(swell),
      layer = style.PLAY_LAYER,
    })
  end
end

---@class Result
---@field winner Side
---@field points table<Side, integer>

--- Runs the match, and ends its world with a Result.
function score.run()
  local points = { [court.LEFT] = 0, [court.RIGHT] = 0 }
  local receiver = court.LEFT
  local scorer ---@type Side
  repeat
    local left, right = points[court.LEFT], points[court.RIGHT]
    if math.max(left, right) == score.TO_WIN - 1 then
      os.thread(announce, "MATCH POINT")
    end
    os.thread(ball.run, receiver, left + right)
    repeat
      draw(points)
      os.wait(1)
      scorer = os.read1("point")
    until scorer

    points[scorer], receiver = points[scorer] + 1, court.opponent(scorer)
    for frames_left = POP_FRAMES, 1, -1 do
      draw(points, scorer, frames_left / POP_FRAMES)
      os.wait(1)
    end
  until points[scorer] == score.TO_WIN

  draw(points)
  os.exit("done", { winner = scorer, points = points })
end

return score
