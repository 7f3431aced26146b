-- For tools. It finishes a level with all three hearts, or else stands still where it finds no way on:
--
--   cart-tool score carts/platformer --generate 100 -p theme=underwater -p difficulty=easy \
--     --bot carts/platformer/bot.lua

local lay_out = require("course")
local new_pilot = require("pilot")

local pilot = new_pilot(lay_out((...)))

while os.read1("hero") do
  local pad = pilot(os.read1("hero"))
  os.write("controller", { dx = pad.dx, a = pad.a, down = pad.down })
end
