-- For tools. It drives a level's race with the stick:
--
--   cart-tool score carts/racer --generate 10 -p bends=wild --bot carts/racer/bot.lua

local pilot = require("pilot")

local track = require("track").new((...))

while true do
  local cars, buttons = os.read("car"), {}
  for _, car in ipairs(cars) do
    if car.pad then
      local controls = pilot(track, car, cars)
      -- This undoes the curve that race.lua gives the stick.
      local push = (math.sqrt(1 + 8 * math.abs(controls.steer)) - 1) / 2
      buttons = { lx = controls.steer < 0 and -push or push, a = controls.gas, b = controls.brake }
    end
  end
  os.write("controller", buttons)
end
