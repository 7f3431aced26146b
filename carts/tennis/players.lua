-- Who steers a paddle: a person or the computer.

local ball = require("ball")
local court = require("court")
local ease = require("ease")

--- Says how far the paddle at `y` should move this frame.
---@alias Player fun(side: Side, y: number): number

local PERSON_SPEED = 4
-- The computer foresees bounces. But it is slow, sets off late and misjudges a steep ball, so a sharp angle beats it.
local COMPUTER_SPEED = 2.5
local COMPUTER_SIGHT = 220
local COMPUTER_AIM = 18 -- how far off centre it takes the ball, to angle its return
local COMPUTER_ERROR = 3 -- at most, in pixels for each pixel a frame that the ball climbs or falls

local players = {}

---@type Player
function players.person(side)
  return PERSON_SPEED * os.read("controller")[side.number].dy
end

---@return Player
function players.computer()
  local misjudgement = 0
  return function(side, y)
    local state = os.read1("ball") --[[@as BallState?]]
    local target = court.MIDDLE_Y
    if state and state.receiver == side and math.abs(state.x - side.x) < COMPUTER_SIGHT then
      local landing = ball.forecast(state)
      target = landing + (landing < court.MIDDLE_Y and -COMPUTER_AIM or COMPUTER_AIM) + misjudgement * state.vy
    else
      misjudgement = COMPUTER_ERROR * (2 * math.random() - 1)
    end
    return ease.clamp(target - y, -COMPUTER_SPEED, COMPUTER_SPEED)
  end
end

return players
