-- The ball is a process that lives for one rally.

local court = require("court")
local ease = require("ease")
local effects = require("effects")
local paddle = require("paddle")
local style = require("style")
local timer = require("timer")

---@class BallState
---@field x number
---@field y number
---@field vx number
---@field vy number
---@field receiver Side

local RADIUS = 5
local REACH_X, REACH_Y = paddle.HALF_WIDTH + RADIUS, paddle.HALF_HEIGHT + RADIUS
local HIGHEST, LOWEST = court.TOP + RADIUS, court.BOTTOM - RADIUS

local DROP_FRAMES = 45
local DROP_HEIGHT = 40
local SERVE_SLOPES = { 0.3, -0.45, 0.15, 0.5, -0.25, -0.55, 0.4 }
local SERVE_SPEED = 4
local SPEED_GAIN = 0.5
local TOP_SPEED = 9 -- less than a paddle's reach, so the ball cannot jump through one
local STEEPEST_SLOPE = 0.95
local SPIN = 0.4 -- radians a frame at a slope of 1
local STEREO_WIDTH = 0.7

--- Drops the ball onto the centre of the court, to give the players a moment.
local function drop()
  for time in timer.over(DROP_FRAMES) do
    local height = math.abs(math.cos(time * 2.5 * math.pi)) * (1 - time)
    local y = court.MIDDLE_Y - height * DROP_HEIGHT
    effects.shadow("ball", court.NET_X, court.MIDDLE_Y)
    gfx.draw({ spr = "ball", x = court.NET_X, y = y, sx = 1 + 1.5 * height, alpha = math.min(1, 5 * time) })
  end
end

--- Plays a sound from the side of the court that x is on.
---@param name string
---@param x number
---@param pitch number?
local function sound(name, x, pitch)
  snd.play(name, { pan = STEREO_WIDTH * (x / court.NET_X - 1), pitch = pitch })
end

--- Where the ball touches a side's paddle, from -1 at the top to 1 at the bottom.
---@param side Side
---@param x number
---@param y number
---@return number? offset nil if it does not
local function contact(side, x, y)
  local ahead = (x - side.x) * side.facing
  local offset = (y - os.read1(side.paddle)) / REACH_Y
  if ahead >= 0 and ahead <= REACH_X and math.abs(offset) <= 1 then
    return offset
  end
end

local ball = {}

--- The y at which a ball will reach its receiver's paddle, after any bounces off the walls.
---@param state BallState
---@return number
function ball.forecast(state)
  local side, span = state.receiver, LOWEST - HIGHEST
  local frames = (side.x + side.facing * REACH_X - state.x) / state.vx
  local unfolded = (state.y + state.vy * frames - HIGHEST) % (2 * span)
  return HIGHEST + math.min(unfolded, 2 * span - unfolded)
end

--- Plays a rally, and ends by writing who won it.
---@param receiver Side
---@param rally integer how many came before, which varies the serve
function ball.run(receiver, rally)
  gfx.layer(style.PLAY_LAYER)
  drop()

  local x, y, angle = court.NET_X, court.MIDDLE_Y, 0
  local speed, slope = SERVE_SPEED, SERVE_SLOPES[rally % #SERVE_SLOPES + 1]
  local trail_color = style.LIME
  while x > -RADIUS and x < court.WIDTH + RADIUS do
    local step = speed / math.sqrt(1 + slope * slope)
    x, y = x - receiver.facing * step, y + slope * step
    angle = angle + slope * SPIN

    if y < HIGHEST or y > LOWEST then
      y, slope = ease.clamp(y, HIGHEST, LOWEST), -slope
      effects.burst(x, y, style.WHITE, 0.5)
      sound("wall", x)
    end
    local offset = contact(receiver, x, y)
    if offset then
      os.post("hit", receiver)
      effects.burst(x, y, receiver.color, 1)
      sound("hit", x, math.sqrt(speed / SERVE_SPEED))
      speed, slope = math.min(speed + SPEED_GAIN, TOP_SPEED), offset * STEEPEST_SLOPE
      trail_color, receiver = receiver.color, court.opponent(receiver)
    end

    effects.trail(x, y, trail_color)
    effects.shadow("ball", x, y)
    -- A fresh table each frame: readers would see later changes to one that was reused.
    local state = { x = x, y = y, vx = -receiver.facing * step, vy = slope * step, receiver = receiver }
    os.write("ball", state, "gfx", { spr = "ball", x = x, y = y, angle = angle })
  end

  local scorer = court.opponent(receiver)
  effects.burst(x, y, scorer.color, 3)
  sound("point", x)
  os.exit("point", scorer)
end

return ball
