-- Who steers a paddle: a person or the computer.

local court = require("court")
local ease = require("ease")

--- Says how far the paddle at `y` should move this frame.
---@alias Player fun(side: Side, y: number): number

local PERSON_SPEED = 4
-- The computer chases the ball without foreseeing a bounce, so a steep or fast shot beats it.
local COMPUTER_SPEED = 2
local COMPUTER_SIGHT = 220
local COMPUTER_AIM = 9 -- how far off centre it takes the ball, to angle its return

local players = {}

---@type Player
function players.person(side)
  return PERSON_SPEED * os.read("controller")[side.number].dy
end

---@type Player
function players.computer(side, y)
  local ball = os.read1("ball") --[[@as BallState?]]
  local target = court.MIDDLE_Y
  if ball and ball.receiver == side and math.abs(ball.x - side.x) < COMPUTER_SIGHT then
    target = ball.y + (ball.vy < 0 and -COMPUTER_AIM or COMPUTER_AIM)
  end
  return ease.clamp(target - y, -COMPUTER_SPEED, COMPUTER_SPEED)
end

return players
