-- The title screen. Left alone, it asks for a demo.

local scenery = require("scenery")
local style = require("style")
local themes = require("themes")
local ui = require("ui")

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
  local best = ("BEST %05d"):format((save.read() or { best = 0 }).best)
  while true do
    gfx.draw("logo", style.MIDDLE, LOGO_Y)
    ui.text("Every battle is a number", TAGLINE_Y, style.MIST)
    ui.band(HELP_Y, 17)
    ui.text("LEFT/RIGHT move    A fire    START pause", HELP_Y + 5, style.WHITE)
    ui.label(best, style.WIDTH - 8, 6, style.GOLD, "right")
    os.wait(1)
  end
end

local function idle()
  local frames = 0
  while frames < IDLE_FRAMES do
    frames = os.read1("controller").dy == 0 and frames + 1 or 0
    os.wait(1)
  end
  os.exit("done", "demo")
end

---@return "campaign"|"levels"
return function()
  gfx.layer(style.PLAY_LAYER)
  snd.music("title")
  os.thread(scenery, themes.space)
  for place = 1, PARADE do
    os.thread(marcher, place)
  end
  os.thread(lettering)
  os.thread(idle)
  return ui.menu({ "CAMPAIGN", "LEVELS" }, MENU_Y) == 1 and "campaign" or "levels"
end
