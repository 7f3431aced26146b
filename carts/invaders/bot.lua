-- For tools: cart-tool score carts/invaders --generate 100 --bot carts/invaders/bot.lua

local pilot = require("pilot")

while true do
  os.write("controller", pilot())
end
