-- A match. The score ends it with a Result, unless the players quit first.

local court = require("court")
local crowd = require("crowd")
local menu = require("menu")
local paddle = require("paddle")
local players = require("players")
local score = require("score")
local ui = require("widgets")

---@param people integer 1 or 2
---@return "quit"
return function(people)
  os.thread(court.run)
  crowd.seat()
  os.thread(paddle.run, court.LEFT, players.person)
  os.thread(paddle.run, court.RIGHT, people == 2 and players.person or players.computer)
  os.thread(score.run)

  -- Every process of the match stands still inside menu.pause, with no code of its own for pausing.
  repeat
    os.wait(1)
  until menu.pressed("start") and menu.pause(ui.MENU)
  return "quit"
end
