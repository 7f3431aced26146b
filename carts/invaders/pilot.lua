-- The computer's way of playing, for the demo and for bot.lua. It only reads keys, and keeps nothing between frames.

local bullets = require("bullets")
local ease = require("ease")
local ship = require("ship")
local style = require("style")

local HORIZON = 34 -- frames that it looks ahead
local CLEARANCE = ship.HALF_WIDTH + 8
local AIM = 5
local DANGER = 1e4 -- against 1 for a pixel off target

--- The x from which a shot would meet the invader that is most worth it: near, and low.
---@param x number
---@return number
local function aim(x)
  local best, best_cost = style.MIDDLE, math.huge
  for _, invader in ipairs(os.read("invader")) do
    local meeting = invader.x + invader.dx * (ship.Y - invader.y) / bullets.SHOT_SPEED
    local cost = math.abs(meeting - x) - 2 * invader.y
    if cost < best_cost and not invader.is_diving then
      best, best_cost = meeting, cost
    end
  end
  return best
end

--- How close a thing that falls would come, if the pad were held this way.
---@param state { x: number, speed: number, grip: number }
---@param direction integer
---@param thing { x: number, y: number, dx: number }
---@param fall number
---@return number risk 0 for a miss
local function risk(state, direction, thing, fall)
  local frames = math.max(0, (ship.Y - thing.y) / fall)
  if frames > HORIZON or thing.y > ship.Y + CLEARANCE then
    return 0
  end
  local wanted = direction * ship.SPEED
  local x = state.x + wanted * frames + (state.speed - wanted) * math.min(frames, 1 / state.grip - 1)
  local gap = math.abs(ease.clamp(x, CLEARANCE, style.WIDTH - CLEARANCE) - thing.x - thing.dx * frames)
  return math.max(0, CLEARANCE - gap) / (frames + 4)
end

---@return { dx: integer, a: boolean } pad
return function()
  local state = os.read1("ship")
  if not state then
    return { dx = 0, a = false }
  end
  local target = aim(state.x)
  local resting_x = state.x + state.speed * (1 / state.grip - 1)
  local best, best_cost = 0, math.huge
  for direction = -1, 1 do
    local cost = math.abs(resting_x + direction * AIM - target)
    for _, bomb in ipairs(os.read("bomb")) do
      cost = cost + DANGER * risk(state, direction, bomb, bomb.dy)
    end
    for _, invader in ipairs(os.read("invader")) do
      cost = cost + (invader.is_diving and DANGER * risk(state, direction, invader, 2) or 0)
    end
    if cost < best_cost then
      best, best_cost = direction, cost
    end
  end
  return { dx = best, a = math.abs(target - state.x) < 4 * AIM }
end
