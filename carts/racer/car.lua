-- How a car drives. It is kept as a distance along the track and an offset across it, so nothing has to search for the
-- road. Speeds are metres a frame.

local ease = require("ease")
local Track = require("track")

---@class Controls
---@field steer number from -1, full left, to 1
---@field gas boolean
---@field brake boolean

---@class Car: Pose
---@field pad integer? nil for the computer's
---@field power number its share of the top speed
---@field distance number since the start line of the first lap
---@field offset number
---@field speed number
---@field course number the way it moves, which lags behind its heading as it slides
---@field drift integer the frames for which it has drifted
---@field boost integer the frames of boost that it has left
---@field is_rough boolean whether it is off the road
---@field bumped boolean whether it has just hit something
---@field boosted boolean whether it has just got a boost
---@field lap integer 0 until it first crosses the line
---@field lap_began integer the race's clock then
---@field best_lap integer?
---@field place integer
---@field time integer? its time for the whole race, once it has finished
local Car = { TOP_SPEED = 0.85, CHARGED = 24 } -- a drift of so many frames ends in a boost
Car.__index = Car

local BOOST_SPEED, ROUGH_SPEED, DRIFT_SPEED = 1.15, 0.5, 0.35
local PULL, HARD_PULL, COASTING, BRAKING, DRIFT_DRAG = 0.016, 0.05, 0.993, 0.014, 0.003
local STEER_RATE, TURN, DRIFT_TURN, GRIP, DRIFT_GRIP = 0.2, 0.024, 0.04, 0.22, 0.08
local MOST_ASKEW = 1.1 -- a car cannot turn further from the road's direction, so nobody drives the wrong way
local PAD_BOOST, DRIFT_BOOST = 50, 35
local LENGTH, WIDTH = 4.2, 2.1
local GRID_GAP, GRID_OFFSET = 5, 3

---@param track Track
---@param slot integer its place on the grid
---@param fields { livery: integer, power: number, pad: integer? }
---@return Car
function Car.new(track, slot, fields)
  local car = setmetatable(fields, Car) --[[@as Car]]
  car.distance, car.offset = -GRID_GAP * (slot + 1), (slot % 2 * 2 - 1) * GRID_OFFSET
  car.heading = track:direction(car.distance)
  car.course, car.speed, car.steer, car.drift, car.boost = car.heading, 0, 0, 0, 0
  car.lap, car.lap_began, car.place = 0, 0, slot
  car:settle(track)
  return car
end

---@param track Track
function Car:settle(track)
  local heading, _, slope = track:direction(self.distance)
  self.x, self.y, self.z = track:place(self.distance, self.offset)
  self.slope = slope * math.cos(self.heading - heading)
end

---@param frames integer
function Car:start_boost(frames)
  self.boosted, self.boost = self.boost < frames - 10, math.max(self.boost, frames)
end

--- The brake is also the way into a drift: held while steering at speed, it turns tighter and slows little.
---@param controls Controls
function Car:work_pedals(controls)
  if controls.brake and self.speed > DRIFT_SPEED and math.abs(self.steer) > 0.25 then
    self.drift, self.speed = self.drift + 1, self.speed - DRIFT_DRAG
  else
    if self.drift >= Car.CHARGED and not self.is_rough then
      self:start_boost(DRIFT_BOOST)
    end
    self.drift = 0
  end
  local top = self.boost > 0 and BOOST_SPEED or self.is_rough and ROUGH_SPEED or Car.TOP_SPEED * self.power
  if controls.brake and self.drift == 0 then
    self.speed = math.max(0, self.speed - BRAKING)
  elseif self.boost > 0 or self.is_rough and self.speed > top then
    self.speed = ease.lerp(self.speed, top, HARD_PULL)
  else
    self.speed = controls.gas and ease.lerp(self.speed, top, PULL) or self.speed * COASTING
  end
  self.boost = math.max(0, self.boost - 1)
end

--- Of two cars that touch, each moves itself aside, and the one behind loses speed.
---@param track Track
---@param others Car[]
function Car:jostle(track, others)
  for _, other in ipairs(others) do
    local ahead, aside = track:gap(self.distance, other.distance), other.offset - self.offset
    if other ~= self and math.abs(ahead) < LENGTH and math.abs(aside) < WIDTH then
      self.offset = self.offset - (aside > 0 and 1 or -1) * (0.02 + 0.15 * (WIDTH - math.abs(aside)))
      if ahead > LENGTH / 2 and self.speed > other.speed then
        self.bumped, self.speed = self.speed > other.speed + 0.08, other.speed * 0.98
      end
    end
  end
end

--- One frame of driving.
---@param track Track
---@param controls Controls
---@param others Car[]
function Car:drive(track, controls, others)
  self.bumped, self.boosted = false, false
  self.steer = ease.lerp(self.steer, controls.steer, STEER_RATE)
  self:work_pedals(controls)

  local road, bend = track:direction(self.distance)
  local turn = self.steer * (self.drift > 0 and DRIFT_TURN or TURN) * math.min(1, self.speed / DRIFT_SPEED)
  local facing = ease.clamp(Track.wrap(self.heading + turn - road), -MOST_ASKEW, MOST_ASKEW)
  local moving = ease.lerp(Track.wrap(self.course - road), facing, self.drift > 0 and DRIFT_GRIP or GRIP)
  -- The inside of a bend is shorter than its middle.
  self.distance = self.distance + self.speed * math.cos(moving) / math.max(0.3, 1 - bend * self.offset)
  self.offset = self.offset + self.speed * math.sin(moving)
  self:jostle(track, others)

  local limit = Track.RAIL - WIDTH / 2 - 0.2
  if math.abs(self.offset) > limit then
    self.offset = ease.clamp(self.offset, -limit, limit)
    if moving * self.offset > 0 then
      self.bumped = self.speed * math.abs(moving) > 0.06
      self.speed, moving, facing = self.speed * (1 - 0.5 * math.abs(moving)), -0.3 * moving, 0.3 * facing
    end
  end
  self.heading, self.course, self.is_rough = road + facing, road + moving, math.abs(self.offset) > Track.ROAD

  local booster = track:span(self.distance).booster
  if booster and math.abs(self.offset - booster) < Track.BOOSTER + WIDTH / 3 then
    self:start_boost(PAD_BOOST)
  end
  self:settle(track)
end

return Car
