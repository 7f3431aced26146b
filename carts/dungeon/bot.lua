-- For tools: cart-tool score carts/dungeon --generate 100 --bot carts/dungeon/bot.lua

local pilot = require("pilot")

while true do
  local board = os.read1("turn")
  local command = board and pilot(board)
  if type(command) == "table" then
    os.write("controller", { dx = command.column, dy = command.row })
  else
    os.write("controller", { b = command == "wait", y = command == "potion" })
  end
end
