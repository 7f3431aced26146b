-- The cars on a track, and the rules. Each car is a process, and so is each puff of smoke. They write these keys:
--
--   key       written by        value
--   "car"     a car             its Car, every frame
--   "ghost"   the ghost         its Pose, every frame while it is out
--   "puff"    a puff            its Billboard, every frame
--   "record"  a lap's recorder  the Car that has just set one

local Car = require("car")
local ease = require("ease")
local effects = require("effects")
local pilot = require("pilot")
local Scenery = require("scenery")
local style = require("style")
local Track = require("track")

---@class Setup
---@field level Level
---@field laps number
---@field players integer
---@field has_rivals boolean

---@class Race
---@field track Track
---@field scenery Scenery
---@field code string
---@field laps number
---@field clock integer the frames since the start, which are negative during the countdown
---@field cars Car[] the leader first
---@field players Car[]
---@field record Lap?
---@field is_over boolean? whether the results are showing

local UNDER_WAY = 90 -- metres
local WEAKEST, STRONGEST = 0.78, 0.91
local CATCH_UP, CATCH_UP_RANGE = 0.07, 120 -- a rival gains so much power when it is so far behind the first player

---@param number integer
---@return Controls
local function read_pad(number)
  local pad = os.read("controller")[number]
  -- The curve gives finer control near the middle of the stick.
  return { steer = pad.lx * (0.5 + 0.5 * math.abs(pad.lx)), gas = pad.a, brake = pad.b }
end

---@param race Race
---@param car Car
local function count_laps(race, car)
  if car.time or car.distance < car.lap * race.track.length then
    return
  end
  if car.lap > 0 then
    car.best_lap = math.min(car.best_lap or math.maxinteger, race.clock - car.lap_began)
  end
  car.lap, car.lap_began = car.lap + 1, race.clock
  car.time = car.lap > race.laps and race.clock or nil
end

--- A car's process. After the finish, the computer takes a player's wheel.
---@param race Race
---@param car Car
local function drive(race, car)
  local track, power, player = race.track, car.power, race.players[1]
  while true do
    if race.clock >= 0 then
      if player and not car.pad then
        car.power = power + CATCH_UP * ease.clamp((player.distance - car.distance) / CATCH_UP_RANGE, -1, 1)
      end
      local others = os.read("car")
      car:drive(track, car.pad and not car.time and read_pad(car.pad) or pilot(track, car, others), others)
      count_laps(race, car)
      effects.emit(track, car)
    end
    os.write("car", car)
  end
end

---@param a Car
---@param b Car
---@return boolean
local function is_ahead(a, b)
  if a.time or b.time then
    return (a.time or math.huge) < (b.time or math.huge)
  end
  return a.distance > b.distance
end

---@param race Race
local function referee(race)
  while true do
    race.clock = race.clock + 1
    table.sort(race.cars, is_ahead)
    for place, car in ipairs(race.cars) do
      car.place = place
    end
    os.write()
  end
end

--- Lines the cars up, with the players at the back, and starts their processes.
---@param setup Setup
---@param countdown integer frames. With none, the race is already under way
---@return Race
return function(setup, countdown)
  local track = Track.new(setup.level)
  local race = { track = track, laps = setup.laps, clock = -countdown, cars = {}, players = {} }
  race.scenery, race.code = Scenery.new(track), series.encode(setup.level)
  local count = setup.has_rivals and #style.LIVERIES or setup.players
  for slot = 1, count do
    local livery = count + 1 - slot
    local pad = livery <= setup.players and livery or nil
    local power = livery <= math.max(1, setup.players) and 1 or ease.lerp(WEAKEST, STRONGEST, livery / count)
    local car = Car.new(track, slot, { livery = livery, pad = pad, power = power })
    if countdown == 0 then
      car.distance, car.speed = UNDER_WAY + 2 * car.distance, Car.TOP_SPEED * WEAKEST
      car.heading = track:direction(car.distance)
      car.course = car.heading
      car:settle(track)
    end
    race.cars[slot] = car
    if pad then
      race.players[pad] = car
    end
  end
  os.thread(referee, race)
  for _, car in ipairs(race.cars) do
    os.thread(drive, race, car)
  end
  return race
end
