-- How Gilly moves. It only changes the body that it is given, so the pilot can try moves out on a copy.
-- Speeds are pixels a frame.

local ease = require("ease")
local style = require("style")

---@class Body: everett.Thing
---@field w number
---@field h number
---@field dx number
---@field dy number
---@field age integer the frames that it has moved for
---@field is_grounded boolean
---@field coyote integer frames for which it may still jump, after leaving the ground
---@field buffer integer frames for which a press of A still waits for the ground
---@field is_sprung boolean whether it is rising from a spring, which letting go of A does not cut short

---@alias Pad { dx: integer, a: boolean?, down: boolean?, pressed: { a: boolean? } }
---@alias Event "jump"|"stroke"|"spring"|"land"|"thorns"|"pit"

local WIDTH, HEIGHT = 10, 18
local RUN_SPEED, GRIP, SKID, AIR_GRIP = 2.2, 0.16, 0.3, 0.14
local JUMP_SPEED, SPRING_SPEED, FALL_SPEED = 5.6, 7.8, 5.5
local RISE_GRAVITY, CUT_GRAVITY, FALL_GRAVITY = 0.26, 0.75, 0.36
local COYOTE_FRAMES, BUFFER_FRAMES = 6, 7
local SWIM_SPEED, WATER_GRIP, STROKE_SPEED = 1.8, 0.08, 2
local SINK_SPEED, DIVE_SPEED, WATER_GRAVITY, DIVE_GRAVITY = 0.9, 2, 0.065, 0.16
local ANKLE = 5 -- below the body's middle: the point that thorns and springs feel
local PIT_Y = style.HEIGHT + HEIGHT

local motion = {}

---@param floor Point
---@return Body
function motion.standing_on(floor)
  return {
    x = floor.x, y = floor.y - HEIGHT / 2, w = WIDTH, h = HEIGHT, dx = 0, dy = 0,
    age = 0, is_grounded = true, coyote = 0, buffer = 0, is_sprung = false,
  }
end

---@param body Body
---@param pad Pad
---@return Event?
local function walk(body, pad)
  local grip = not body.is_grounded and AIR_GRIP or pad.dx * body.dx > 0 and GRIP or SKID
  body.dx = ease.approach(body.dx, pad.dx * RUN_SPEED, grip)
  body.coyote = body.is_grounded and COYOTE_FRAMES or body.coyote - 1
  body.buffer = pad.pressed.a and BUFFER_FRAMES or body.buffer - 1
  if body.coyote > 0 and body.buffer > 0 then
    body.dy, body.coyote, body.buffer, body.is_sprung = -JUMP_SPEED, 0, 0, false
    return "jump"
  end
  -- Letting go of A on the way up makes a lower jump, and a quick fall feels less floaty.
  local gravity = body.dy >= 0 and FALL_GRAVITY or (pad.a or body.is_sprung) and RISE_GRAVITY or CUT_GRAVITY
  body.dy = math.min(body.dy + gravity, FALL_SPEED)
end

---@param body Body
---@param pad Pad
---@return Event?
local function swim(body, pad)
  body.dx = ease.approach(body.dx, pad.dx * SWIM_SPEED, WATER_GRIP)
  if pad.pressed.a then
    body.dy = -STROKE_SPEED
    return "stroke"
  end
  body.dy = ease.approach(body.dy, pad.down and DIVE_SPEED or SINK_SPEED, pad.down and DIVE_GRAVITY or WATER_GRAVITY)
end

--- Throws a body upward, as far as a jump would go.
---@param body Body
---@param course Course
function motion.bounce(body, course)
  body.dy = course.theme.is_flooded and -STROKE_SPEED or -JUMP_SPEED
  body.is_grounded, body.coyote, body.is_sprung = false, 0, false
end

--- Moves a body by one frame.
---@param body Body
---@param pad Pad
---@param course Course
---@return Event?
function motion.step(body, pad, course)
  local event = (course.theme.is_flooded and swim or walk)(body, pad)
  local hit_wall, hit_level = course.grid:move(body, body.dx, body.dy)
  local was_grounded = body.is_grounded
  body.is_grounded, body.age = hit_level and body.dy > 0, body.age + 1
  body.dx, body.dy = hit_wall and 0 or body.dx, hit_level and 0 or body.dy

  local cell = course.grid:at(body.x, body.y + ANKLE)
  if cell == "spring" and body.dy >= 0 then
    body.dy, body.is_grounded, body.coyote, body.is_sprung = -SPRING_SPEED, false, 0, true
    return "spring"
  elseif cell == "thorns" then
    return "thorns"
  elseif body.y > PIT_Y then
    return "pit"
  end
  return body.is_grounded and not was_grounded and "land" or event
end

return motion
