-- A match. The score ends it with a Result, unless the players quit first.

local court = require("court")
local crowd = require("crowd")
local menu = require("menu")
local paddle = require("paddle")
local players = require("players")
local score = require("score")
local style = require("style")
local ui = require("widgets")

local NAME_Y = 45
local INTRODUCTION_FRAMES, INTRODUCTION_X = 120, 20

--- Names a side, above its half of the court. At first it also shows a person their paddle and their buttons.
---@param side Side
---@param name string
---@param is_person boolean
local function introduce(side, name, is_person)
  local align = side == court.LEFT and "left" or "right"
  local pointer = (side == court.LEFT and "◀ %s" or "%s ▶"):format(name)
  while true do
    ui.label(name, court.NET_X - side.facing * court.HALF_LENGTH, NAME_Y, side.color, align)
    if is_person and os.frame() < INTRODUCTION_FRAMES then
      local x, y = side.x + side.facing * INTRODUCTION_X, os.read1(side.paddle, court.MIDDLE_Y)
      ui.label(pointer, x, y - 7, style.WHITE, align, 2)
      ui.label("{up}{down} Move", x, y + 13, style.WHITE, align)
    end
    os.wait(1)
  end
end

---@param people integer 1 or 2
---@return "quit"
return function(people)
  os.thread(court.run)
  crowd.seat()
  os.thread(paddle.run, court.LEFT, players.person)
  os.thread(paddle.run, court.RIGHT, people == 2 and players.person or players.computer())
  os.thread(introduce, court.LEFT, people == 2 and "PLAYER 1" or "YOU", true)
  os.thread(introduce, court.RIGHT, people == 2 and "PLAYER 2" or "COMPUTER", people == 2)
  os.thread(score.run)

  -- Every process of the match stands still inside menu.pause, with no code of its own for pausing.
  repeat
    os.wait(1)
  until menu.pressed("start") and menu.pause(ui.MENU)
  return "quit"
end
