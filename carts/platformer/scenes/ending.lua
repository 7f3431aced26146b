-- The end of a journey: the beacons that were lit, and fireworks if all of them were.

local beacon = require("beacon")
local effects = require("effects")
local highscore = require("highscore")
local lawn = require("scenes.lawn")
local levels = require("levels")
local menu = require("menu")
local style = require("style")
local timer = require("timer")
local ui = require("widgets")

local PANEL_Y, HERO_X, BEACON_GAP = 22, 84, 80
local ENTRANCE_FRAMES = 40 -- buttons are ignored for this long, so that a late jump does not skip the screen
local FIREWORK_FRAMES = 8

local function firework()
  effects.burst("spark", { x = math.random(style.WIDTH), y = math.random(style.HEIGHT // 2) }, 12)
end

---@param result Result
---@return true
return function(result)
  local is_won = result.lit == #levels.THEMES
  local record = result.is_best and "A new best!" or "Your best is " .. highscore.best(result.difficulty)
  lawn.start(result.theme)
  snd.music(is_won and "title" or "cave")
  if is_won then
    timer.every(FIREWORK_FRAMES, firework)
  end
  repeat
    for i = 1, #levels.THEMES do
      beacon.draw(style.MIDDLE + (i - 2) * BEACON_GAP, lawn.FLOOR_Y, i <= result.lit)
    end
    lawn.draw_hero(is_won and "cheer" or "hurt", HERO_X)
    ui.panel(PANEL_Y, 280, 98)
    ui.text(is_won and "ALL ALIGHT!" or "GAME OVER", PANEL_Y + 11, is_won and style.GOLD or style.PINK, 3)
    ui.text(result.points .. " points", PANEL_Y + 44, style.WHITE, 2)
    ui.text(record, PANEL_Y + 67, style.TEAL)
    ui.text("Press {start}", PANEL_Y + 81, style.MIST)
    os.write()
  until os.frame() > ENTRANCE_FRAMES and (menu.confirmed() or menu.clicked())
  return true
end
