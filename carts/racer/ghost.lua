-- The best lap of each track: recorded as it is driven, kept in the save, and shown as a car that nothing can touch.

local ease = require("ease")
local style = require("style")
local Track = require("track")

---@class Lap
---@field code string its track's
---@field frames integer
---@field path string a sample for every few frames: the distance, the offset, and the angle to the road

local SAMPLE, SAMPLE_FRAMES = "<I2bb", 6
local SAMPLE_BYTES = SAMPLE:packsize()
local PER_METRE, PER_OFFSET, PER_RADIAN = 32, 12, 80
-- So many laps of that length fill 19 of the save's 24 KiB.
local TRACKS_KEPT, LONGEST_LAP = 8, 60 * 60

local ghost = {}

---@param code string
---@return Lap?
function ghost.best(code)
  for _, lap in ipairs(save.read("laps") or {}) do
    if lap.code == code then
      return lap
    end
  end
  return nil
end

--- The track whose record is the oldest makes room.
---@param lap Lap
local function keep(lap)
  local laps = { lap }
  for _, other in ipairs(save.read("laps") or {}) do
    if other.code ~= lap.code and #laps < TRACKS_KEPT then
      laps[#laps + 1] = other
    end
  end
  save.write(laps, "laps")
end

---@param race Race
---@param car Car
---@param lap integer
---@return string
local function sample(race, car, lap)
  local askew = Track.wrap(car.heading - race.track:direction(car.distance))
  local along = car.distance - (lap - 1) * race.track.length
  return SAMPLE:pack(along * PER_METRE // 1, car.offset * PER_OFFSET // 1, askew * PER_RADIAN // 1)
end

--- A process that records a player's laps, and keeps any that beats the record.
---@param race Race
---@param car Car
function ghost.record(race, car)
  while car.lap == 0 do
    os.write()
  end
  while not car.time do
    local lap, samples, frames = car.lap, {}, 0
    repeat
      if frames % SAMPLE_FRAMES == 0 and frames <= LONGEST_LAP then
        samples[#samples + 1] = sample(race, car, lap)
      end
      frames = frames + 1
      os.write()
    until car.lap > lap
    if frames <= LONGEST_LAP and (not race.record or frames < race.record.frames) then
      race.record = { code = race.code, frames = frames, path = table.concat(samples) }
      keep(race.record)
      os.post("record", car)
    end
  end
end

--- A process that drives the record lap, from each time that a player crosses the line.
---@param race Race
---@param car Car
function ghost.run(race, car)
  local pose = { livery = #style.LIVERIES + 1, alpha = 0.6, steer = 0 }
  while not car.time do
    local path = race.record and race.record.path or ""
    local steps = (race.clock - car.lap_began) / SAMPLE_FRAMES
    local at, t = math.floor(steps) * SAMPLE_BYTES + 1, steps % 1
    if car.lap > 0 and at + SAMPLE_BYTES < #path then
      local along, offset, askew, after = SAMPLE:unpack(path, at)
      local next_along, next_offset, next_askew = SAMPLE:unpack(path, after)
      local distance = ease.lerp(along, next_along, t) / PER_METRE
      local heading, _, slope = race.track:direction(distance)
      pose.x, pose.y, pose.z = race.track:place(distance, ease.lerp(offset, next_offset, t) / PER_OFFSET)
      pose.heading, pose.slope = heading + ease.lerp(askew, next_askew, t) / PER_RADIAN, slope
      os.post("ghost", pose)
    end
    os.write()
  end
end

return ghost
