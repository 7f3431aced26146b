-- The title screen. Left alone, it asks for a demo.

local highscore = require("highscore")
local menu = require("menu")
local scenery = require("scenery")
local style = require("style")
local themes = require("themes")
local ui = require("widgets")

local LOGO_Y, TAGLINE_Y, PARADE_Y, MENU_Y, HELP_Y = 52, 84, 118, 150, 206
local PARADE, PARADE_GAP, PARADE_SPEED = 16, 30, 0.4
local IDLE_FRAMES = 600

---@param place integer
local function marcher(place)
  local sprite, palettes = gfx.sprite("parade", place), themes.space.palettes
  while true do
    local x = (place * PARADE_GAP + os.frame() * PARADE_SPEED) % (PARADE * PARADE_GAP) - PARADE_GAP / 2
    os.write("gfx", { spr = sprite, x = x, y = PARADE_Y + 4 * math.sin(x / 20), pal = palettes[place % #palettes + 1] })
  end
end

local function lettering()
  local best = ("BEST %05d"):format(highscore.best())
  while true do
    gfx.draw("logo", style.MIDDLE, LOGO_Y)
    ui.text("Every battle is a number", TAGLINE_Y, style.MIST)
    ui.band(HELP_Y, 17)
    ui.text(ui.CONTROLS, HELP_Y + 5, style.WHITE)
    ui.label(best, style.WIDTH - 8, 6, style.GOLD, "right")
    os.wait(1)
  end
end

---@return "campaign"|"levels"|"demo"
return function()
  gfx.layer(style.PLAY_LAYER)
  snd.music("title")
  os.thread(scenery, themes.space)
  for place = 1, PARADE do
    os.thread(marcher, place)
  end
  os.thread(lettering)
  local row = menu.choose({ "CAMPAIGN", "LEVELS" }, ui.styled({ y = MENU_Y, idle = IDLE_FRAMES }))
  return row == 1 and "campaign" or row == 2 and "levels" or "demo"
end
