-- The title screen, over a game that the computer plays against itself.

local ball = require("ball")
local court = require("court")
local crowd = require("crowd")
local paddle = require("paddle")
local players = require("players")
local score = require("score")
local style = require("style")
local ui = require("ui")

local SHADE = 0.7
local LOGO_Y = 82
local DOT_X, DOT_Y = 290, -20 -- the ball that dots the i, with y from the logo's centre
local DOT_BOUNCE = 12
local MENU_Y = 132
local HELP_TOP, HELP_HEIGHT = 196, 40
local CONTROLS = "UP/DOWN: move     START: play, pause"
local RULES = ("First to %d. Hit with the paddle's edge for a sharp angle."):format(score.TO_WIN)

local function serve_for_ever()
  local receiver = court.LEFT
  for rally = 0, math.maxinteger do
    os.thread(ball.run, receiver, rally)
    repeat
      os.wait(1)
    until os.read1("point")
    receiver = court.opponent(receiver)
  end
end

local function lettering()
  gfx.layer(style.TEXT_LAYER)
  while true do
    local time = os.frame() / 60
    ui.shade(SHADE)
    gfx.draw("logo", court.NET_X, LOGO_Y)
    gfx.draw("ball", DOT_X, LOGO_Y + DOT_Y - DOT_BOUNCE * math.abs(math.sin(4 * time)), 3 * time, 1.5)
    gfx.rect(0, HELP_TOP, court.WIDTH, HELP_HEIGHT, style.INK)
    ui.text(CONTROLS, HELP_TOP + 8, style.WHITE, 1)
    ui.text(RULES, HELP_TOP + 23, style.MIST, 1)
    os.wait(1)
  end
end

---@return integer people how many will play
return function()
  os.thread(court.run)
  crowd.seat()
  os.thread(paddle.run, court.LEFT, players.computer)
  os.thread(paddle.run, court.RIGHT, players.computer)
  os.thread(serve_for_ever)
  os.thread(lettering)
  return ui.menu({ "1 PLAYER", "2 PLAYERS" }, MENU_Y)
end
