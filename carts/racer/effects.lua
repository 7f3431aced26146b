-- What a car gives off: smoke, dust, sparks and flame, and a player's noise and rumble.

local Car = require("car")
local themes = require("themes")
local timer = require("timer")

local SMOKE = { frames = 14, size = 0.03, growth = 0.05, alpha = 0.5, rise = 0.04, carry = 0.8 }
local SPARK = { frames = 9, size = 0.016, growth = -0.012, alpha = 1, rise = 0.07, carry = 0.9, blend = "add" }
local FLAME = { frames = 6, size = 0.026, growth = -0.018, alpha = 1, rise = 0.015, carry = 0.88, blend = "add" }
local TAIL, WHEEL, EXHAUST = 2.4, 1, 0.55
local GEARS = 4

local effects = {}

--- A process: one puff, which keeps some of its car's speed.
---@param car Car
---@param aside number
---@param kind table
---@param tint integer
local function puff(car, aside, kind, tint)
  local sin, cos, speed = math.sin(car.heading), math.cos(car.heading), car.speed * kind.carry
  local dx = math.sin(car.course) * speed + (math.random() - 0.5) * kind.rise * 2
  local dz = math.cos(car.course) * speed + (math.random() - 0.5) * kind.rise * 2
  local dy = kind.rise * math.random() + car.slope * speed
  local board = { spr = "puff", radius = 1, tint = tint, blend = kind.blend }
  board.x, board.y, board.z = car.x - TAIL * sin + aside * cos, car.y + 0.3, car.z - TAIL * cos - aside * sin
  for t in timer.over(kind.frames) do
    board.x, board.y, board.z = board.x + dx, board.y + dy, board.z + dz
    board.size, board.alpha = kind.size + kind.growth * t, kind.alpha * (1 - t * t)
    os.post("puff", board)
  end
end

--- Call it once a frame for each car.
---@param track Track
---@param car Car
function effects.emit(track, car)
  local side = os.frame() % 2 * 2 - 1
  if car.boost > 0 then
    os.thread(puff, car, -EXHAUST, FLAME, 0xE05810)
    os.thread(puff, car, EXHAUST, FLAME, 0xE05810)
  end
  if car.drift >= Car.CHARGED then
    os.thread(puff, car, -side * WHEEL, SPARK, 0x60D0FF)
  end
  if car.is_rough and car.speed > 0.15 then
    os.thread(puff, car, side * WHEEL, SMOKE, themes[track.level.theme].dust)
  elseif car.drift > 0 then
    os.thread(puff, car, side * WHEEL, SMOKE, 0xF0F0FF)
  end
  for _ = 1, car.bumped and 6 or 0 do
    os.thread(puff, car, car.offset > 0 and WHEEL or -WHEEL, SPARK, 0xFFD040)
  end
end

--- A process that makes a player's car heard and felt, until it has finished.
---@param car Car
---@param pan number
function effects.listen(car, pan)
  local engine = snd.play("engine", { loop = true, pan = pan })
  local skid = snd.play("skid", { loop = true, pan = pan, volume = 0 })
  while not car.time do
    local gears = GEARS * car.speed / Car.TOP_SPEED
    local gear = math.min(GEARS - 1, gears // 1)
    snd.set(engine, { pitch = 0.8 + 0.25 * gear + 0.8 * (gears - gear), fade = 3 })
    snd.set(skid, { volume = car.drift > 0 and 1 or 0, pitch = car.drift >= Car.CHARGED and 1.25 or 1, fade = 4 })
    if car.bumped or car.boosted then
      snd.play(car.bumped and "bump" or "boost", { pan = pan })
      os.rumble(car.pad, 12, car.bumped and 1 or 0.4)
    end
    os.write()
  end
  snd.stop(engine, 60)
  snd.stop(skid)
end

return effects
