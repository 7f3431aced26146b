-- The title screen, over the sea.

local ease = require("ease")
local highscore = require("highscore")
local menu = require("menu")
local parade = require("parade")
local pilots = require("pilots")
local sea = require("stages.sea")
local style = require("style")
local team = require("team")
local ui = require("widgets")

local LOGO_Y, DROP_FRAMES = 52, 30
local BEST_Y, MENU_Y, PARADE_Y, HELP_Y = 88, 138, 160, 216
local IDLE_FRAMES = 420
local CONTROLS = "D-PAD move   A fire   B bomb   X slow and focus   START pause"
local HINT = "Only the dot at your ship's heart can be hit."

local function lettering()
  gfx.layer(style.TEXT_LAYER)
  local best = ("BEST %07d"):format(highscore.best())
  while true do
    gfx.draw("logo", style.WIDTH / 2, ease.lerp(-LOGO_Y, LOGO_Y, ease.out_back(os.frame() / DROP_FRAMES)))
    ui.text(best, BEST_Y, style.WHITE)
    ui.shade(HELP_Y, style.HEIGHT - HELP_Y, 0.75)
    ui.text(CONTROLS, HELP_Y + 7, style.WHITE)
    ui.text(HINT, HELP_Y + 20, style.CYAN)
    os.write()
  end
end

---@param stages Stage[]
---@return { people: integer?, stage: integer? } choice empty if nobody chose
return function(stages)
  snd.music("title", { volume = style.MUSIC_VOLUME })
  os.thread(sea.scenery)
  os.thread(lettering)
  for _, player in ipairs(team.new(2, pilots.computer)) do
    os.thread(parade, player, PARADE_Y)
  end

  local people = menu.choose({ "1 PLAYER", "2 PLAYERS" }, ui.menu_options(MENU_Y, IDLE_FRAMES))
  if not people then return {} end
  local names = {}
  for number, stage in ipairs(stages) do
    names[number] = stage.name
  end
  os.wait(1)
  local stage = menu.choose(names, ui.menu_options(MENU_Y, IDLE_FRAMES))
  return stage and { people = people, stage = stage } or {}
end
