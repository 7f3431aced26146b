-- The title screen. Left alone, it asks for a demo.

local beacon = require("beacon")
local highscore = require("highscore")
local lawn = require("scenes.lawn")
local levels = require("levels")
local menu = require("menu")
local style = require("style")
local ui = require("widgets")

local LOGO_Y, MENU_Y, HELP_Y = 46, 102, 224
local HERO_X, SNAIL_X, BEE_X, BEACON_X = 92, 336, 40, 396
local IDLE_FRAMES = 480
local ROWS = { "EASY", "NORMAL", "HARD", "LEVELS" } -- the first are levels.DIFFICULTIES

local function cast()
  while true do
    local sway = math.sin(os.clock() * 2)
    gfx.draw("logo", style.MIDDLE, LOGO_Y + 2 * sway)
    lawn.draw_hero("idle", HERO_X)
    gfx.draw(gfx.animate("creatures/snail"), SNAIL_X, lawn.FLOOR_Y - style.TILE / 2, 0, -1)
    gfx.draw(gfx.animate("creatures/bee"), BEE_X, MENU_Y + 10 * sway)
    beacon.draw(BEACON_X, lawn.FLOOR_Y, true)
    os.write()
  end
end

---@param row integer
local function draw_panels(row)
  local difficulty = levels.DIFFICULTIES[row]
  ui.panel(MENU_Y - 10, 184, 112)
  local hint = difficulty and "Light 3 beacons. Best " .. highscore.best(difficulty) or "Make, share and practise"
  ui.text(hint, MENU_Y + 87, style.TEAL)
  ui.panel(HELP_Y, 400, 22)
  ui.text(ui.CONTROLS, HELP_Y + 7, style.WHITE)
end

---@return string choice a difficulty, "levels" or "demo"
return function()
  snd.music("title")
  lawn.start("overworld")
  os.thread(cast)
  local row = menu.choose(ROWS, ui.menu_options({ y = MENU_Y, idle = IDLE_FRAMES, draw = draw_panels }))
  return row and ROWS[row]:lower() or "demo"
end
