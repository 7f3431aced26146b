-- The title screen, over the sea.

local difficulties = require("difficulties")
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
local BEST_Y, MENU_Y, PARADE_Y, HELP_Y = 88, 132, 160, 216
local IDLE_FRAMES = 420
local CREWS = {
  { name = "1 PLAYER", brief = "Only the dot at your ship's heart can be hit." },
  { name = "2 PLAYERS", brief = "Player 2 has the same buttons, on the second pad." },
}

---@class Choice
---@field people integer
---@field difficulty Difficulty
---@field stage integer

local function lettering()
  gfx.layer(style.TEXT_LAYER)
  local best = "BEST"
  for _, difficulty in ipairs(difficulties) do
    best = ("%s   %s %07d"):format(best, difficulty.name, highscore.best(difficulty.best_name))
  end
  while true do
    gfx.draw("logo", style.WIDTH / 2, ease.lerp(-LOGO_Y, LOGO_Y, ease.out_back(os.frame() / DROP_FRAMES)))
    ui.text(best, BEST_Y, style.WHITE)
    os.write()
  end
end

--- Asks for one of some things, and says what each is about.
---@param things { name: string, brief: string }[]
---@param row integer to start on
---@param is_first boolean the first menu has no way back, but is left after a while for the demo
---@return integer? row
local function choose(things, row, is_first)
  local rows = {}
  for place, thing in ipairs(things) do
    rows[place] = thing.name
  end
  if not is_first then rows[#rows + 1] = "BACK" end
  local function draw(current)
    ui.shade(HELP_Y, style.HEIGHT - HELP_Y, 0.75)
    ui.text(ui.CONTROLS, HELP_Y + 7, style.WHITE)
    ui.text(things[current] and things[current].brief or "", HELP_Y + 20, style.CYAN)
  end
  local idle = is_first and IDLE_FRAMES or nil
  row = menu.choose(rows, ui.styled { y = MENU_Y, chosen = row, cancel = not is_first, idle = idle, draw = draw })
  return things[row] and row
end

--- The row that was last chosen in each of the three menus: the players, the difficulty and the stage.
local chosen = { 1, 1, 1 }

---@param stages Stage[]
---@return Choice? choice nil if nobody chose
return function(stages)
  snd.music("title", { volume = style.MUSIC_VOLUME })
  os.thread(sea.scenery)
  os.thread(lettering)
  for _, player in ipairs(team.new(2, pilots.computer, difficulties.NORMAL)) do
    os.thread(parade, player, PARADE_Y)
  end

  local menus, step = { CREWS, difficulties, stages }, 1
  while true do
    local row = choose(menus[step], chosen[step], step == 1)
    chosen[step], step = row or chosen[step], step + (row and 1 or -1)
    if step == 0 then return nil end
    if step > #menus then return { people = chosen[1], difficulty = difficulties[chosen[2]], stage = chosen[3] } end
    -- The menu has drawn this frame.
    os.wait(1)
  end
end
