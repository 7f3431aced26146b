-- The computer's driver, for the rivals, the demo and bot.lua. It has only the controls that a player has.

local ease = require("ease")
local Track = require("track")

local SIGHT, SIGHT_FRAMES = 12, 10 -- it aims so many metres ahead, and so many frames more
local APEX, LANE = 160, 4.5
local PASS_RANGE, PASS_ROOM = 16, 3
local GAIN, DRIFT_ERROR = 4.5, 0.3

--- The offset to make for: the inside of the next bend, a booster, or a way past a car.
---@param track Track
---@param car Car
---@param others Car[]
---@param sight number
---@return number
local function choose_line(track, car, others, sight)
  local _, bend = track:direction(car.distance + sight)
  local line = bend * APEX + 2 * math.sin(car.livery * 2 + car.distance / 90)
  for ahead = 0, 2 * sight, track.spacing do
    line = track:span(car.distance + ahead).booster or line
  end
  for _, other in ipairs(others) do
    local gap = track:gap(car.distance, other.distance)
    local is_catching = gap > 0 and gap < PASS_RANGE and other.speed < car.speed + 0.02
    if is_catching and math.abs(other.offset - line) < PASS_ROOM then
      line = other.offset + (other.offset > 0 and -PASS_ROOM or PASS_ROOM)
    end
  end
  return ease.clamp(line, -LANE, LANE)
end

---@param track Track
---@param car Car
---@param others Car[]
---@return Controls
return function(track, car, others)
  local sight = SIGHT + SIGHT_FRAMES * car.speed
  local x, _, z = track:place(car.distance + sight, choose_line(track, car, others, sight))
  local miss = Track.wrap(math.atan(x - car.x, z - car.z) - car.heading)
  local needs_drift = math.abs(miss) > (car.drift > 0 and DRIFT_ERROR / 3 or DRIFT_ERROR)
  return { steer = ease.clamp(miss * GAIN, -1, 1), gas = true, brake = needs_drift and car.speed > 0.5 }
end
