-- A battle: one level, as a world. Its processes talk through these keys:
--
--   key          written by       value
--   "ship"       the ship         its x, speed and grip, every frame
--   "shot"       a shot           its Bullet, every frame
--   "bomb"       a bomb           its Bullet, every frame
--   "invader"    an invader       its Target, every frame
--   "sweeps"     the fleet        how far it has come
--   "points"     what was shot    its worth
--   "ship lost"  the ship         true, once
--   "landed"     an invader       true, while it is on the ground
--   "beaten"     the fleet        true, once
--   "over"       the referee      true, while the verdict shows

local fleet = require("fleet")
local menu = require("menu")
local pilot = require("pilot")
local referee = require("referee")
local saucer = require("saucer")
local scenery = require("scenery")
local shield = require("shield")
local style = require("style")
local themes = require("themes")
local ui = require("widgets")

local CODE_Y, CONTROLS_Y = 186, 239
local PAUSE = ui.styled({
  y = 122,
  quit = "GIVE UP",
  draw = function()
    ui.text("Share this level by its code", CODE_Y, style.MIST)
    ui.text(series.current(), CODE_Y + 14, style.GOLD, 2)
    ui.text(ui.CONTROLS, CONTROLS_Y, style.WHITE)
  end,
})

local battle = {}

---@param level Level
---@param read_pad function
---@param campaign Result?
local function deploy(level, read_pad, campaign)
  local theme = themes[level.theme]
  gfx.layer(style.PLAY_LAYER)
  snd.music("march")
  os.thread(scenery, theme)
  for _, x in ipairs(shield.places(level)) do
    os.thread(shield.run, x, level, theme)
  end
  os.thread(fleet, level, theme)
  os.thread(saucer)
  os.thread(referee, theme, read_pad, campaign)
end

--- Process 1 of a level's world. The referee ends that with a score, unless the player gives up first.
---@param level Level
---@param campaign Result? so far, if the battle is part of one
function battle.play(level, campaign)
  deploy(level, function()
    return os.read1("controller")
  end, campaign)
  -- Every process of the battle stands still inside menu.pause, with no code of its own for pausing.
  while not (menu.pressed("start") and menu.pause(PAUSE)) do
    os.wait(1)
  end
  series.give_up()
end

--- Has the computer play a level, until a button is pressed.
---@param level Level
function battle.demonstrate(level)
  os.run(function()
    deploy(level, pilot)
    repeat
      ui.band(style.GROUND_Y + 3, 15)
      ui.text("DEMO - press any button", style.GROUND_Y + 7, style.GOLD)
      os.wait(1)
    until menu.pressed() or menu.clicked()
    return true
  end)
end

return battle
