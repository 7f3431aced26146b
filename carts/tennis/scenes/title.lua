-- The title screen, over a game that the computer plays against itself.

local ball = require("ball")
local court = require("court")
local crowd = require("crowd")
local highscore = require("highscore")
local menu = require("menu")
local paddle = require("paddle")
local players = require("players")
local score = require("score")
local style = require("style")
local ui = require("widgets")

local SHADE = 0.7
local LOGO_Y = 82
local DOT_X, DOT_Y = 290, -20 -- the ball that dots the i, with y from the logo's centre
local DOT_BOUNCE = 12
local RECORD_Y = 179
local HELP_TOP, HELP_HEIGHT = 196, 40
local CONTROLS = "{up}{down} Move     {a} Choose     {start} Pause"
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
  local record = highscore.best()
  gfx.layer(style.TEXT_LAYER)
  while true do
    local time = os.clock()
    ui.shade(SHADE)
    gfx.draw("logo", court.NET_X, LOGO_Y)
    gfx.draw("ball", DOT_X, LOGO_Y + DOT_Y - DOT_BOUNCE * math.abs(math.sin(4 * time)), 3 * time, 1.5)
    if record > 0 then
      ui.text("LONGEST RALLY: " .. record, RECORD_Y, style.GOLD, 1)
    end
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
  os.thread(paddle.run, court.LEFT, players.computer())
  os.thread(paddle.run, court.RIGHT, players.computer())
  os.thread(serve_for_ever)
  os.thread(lettering)
  return menu.choose({ "1 PLAYER", "2 PLAYERS" }, ui.MENU)
end
