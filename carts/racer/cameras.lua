-- The processes that show a race. Split screen is two of them, each clipped to its half.

local draw_car = require("model")
local ease = require("ease")
local style = require("style")
local Track = require("track")
local View = require("view")

-- `feet` is the row of the view on which the car stands.
local WHOLE = { height = style.HEIGHT, focal = 240, feet = 196 }
local HALF = { height = style.HEIGHT // 2 - 1, focal = 160, feet = 99 }
local BEHIND, ABOVE, SWING = 8.2, 3.4, 0.14
local BOOST_ZOOM, HAZE_RANGE = 0.14, 330
local ORBIT_RATE = 0.006

local cameras = {}

---@param race Race
---@param view View
local function draw(race, view)
  race.scenery:draw(view)
  for _, key in ipairs({ "car", "ghost" }) do
    for _, pose in ipairs(os.read(key)) do
      draw_car(view, pose)
    end
  end
  for _, puff in ipairs(os.read("puff")) do
    view:draw_billboard(puff)
  end
end

--- Puts the eye near a car, and the horizon where the car is then on a given row.
---@param view View
---@param track Track
---@param car Car
---@param yaw number
---@param feet number
local function look_at(view, track, car, yaw, feet)
  local _, ground = track:place(car.distance - BEHIND * math.cos(yaw - car.course), 0)
  local y = ease.lerp(car.y, ground, 0.6) + ABOVE
  view:move(car.x - BEHIND * math.sin(yaw), y, car.z - BEHIND * math.cos(yaw), yaw)
  view.horizon = view.top + feet - view.focal * (y - car.y) / BEHIND
end

--- Follows a car from behind, and circles it once it has finished.
---@param race Race
---@param car Car
---@param half integer? 1 for the top of a split screen, or 2
function cameras.chase(race, car, half)
  local frame = half and HALF or WHOLE
  local top = half == 2 and style.HEIGHT - frame.height or 0
  local view = View.new(top, frame.height, race.scenery.theme.haze, HAZE_RANGE)
  local yaw, zoom, orbit = car.heading, 0, 0
  gfx.clip(0, top, style.WIDTH, frame.height)
  while true do
    yaw = yaw + Track.wrap(car.course - yaw) * SWING
    zoom = ease.lerp(zoom, car.boost > 0 and BOOST_ZOOM or 0, 0.08)
    orbit = orbit + (car.time and ORBIT_RATE or 0)
    view.focal = frame.focal * (1 - zoom)
    local jolt = car.is_rough and car.speed * (os.frame() // 2 % 2) * 2 or 0
    look_at(view, race.track, car, yaw + orbit, frame.feet + jolt)
    draw(race, view)
    os.write()
  end
end

--- Circles a car, which it keeps to the right of a menu.
---@param race Race
---@param car Car
function cameras.showcase(race, car)
  local view, yaw = View.new(0, style.HEIGHT, race.scenery.theme.haze, HAZE_RANGE), car.heading
  view.focal, view.middle = WHOLE.focal, style.WIDTH * 0.68
  while true do
    yaw = yaw + Track.wrap(car.course - yaw) * SWING / 2
    look_at(view, race.track, car, yaw + 0.6 * math.cos(os.frame() * ORBIT_RATE), WHOLE.feet)
    draw(race, view)
    os.write()
  end
end

--- Flies round a whole track.
---@param scenery Scenery
function cameras.survey(scenery)
  local view, radius = View.new(0, style.HEIGHT, scenery.theme.haze, 3 * HAZE_RANGE), 380
  view.focal, view.middle, view.horizon = 230, style.WIDTH * 0.66, 60
  while true do
    local yaw = os.frame() * ORBIT_RATE / 2
    view:move(-radius * math.sin(yaw), 135, -radius * math.cos(yaw), yaw)
    scenery:draw(view)
    os.write()
  end
end

return cameras
