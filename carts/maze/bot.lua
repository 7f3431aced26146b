-- For tools: cart-tool score carts/maze --generate 100 -p season=winter --bot carts/maze/bot.lua

local pilot = require("pilot")

while true do
  os.write("controller", pilot())
end
