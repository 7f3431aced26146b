-- The title screen, over a race. Left alone, it asks for a demo.

local cameras = require("cameras")
local start_race = require("race")
local style = require("style")
local widgets = require("widgets")

local IDLE_FRAMES = 480
local MODES = { "race", "trial", "versus", "codes" }
local HINTS = {
  "Beat five rivals to the flag",
  "Chase the ghost of your best lap",
  "Race a friend on a split screen",
  "Make, share and type in tracks",
}

---@param row integer
local function draw(row)
  gfx.draw("logo", 130, 46)
  widgets.hint(("{#%06X}%s{/}    {up}{down} Move   {a} Choose"):format(style.GOLD, HINTS[row]))
end

---@param level Level
---@return string choice one of MODES, or "demo"
return function(level)
  local race = start_race({ level = level, laps = math.huge, players = 0, has_rivals = true }, 0)
  snd.music("coast")
  os.thread(cameras.showcase, race, race.cars[#race.cars])
  local row = widgets.choose({
    "RACE", "TIME TRIAL", "TWO PLAYERS", "TRACK CODES", x = 20, y = 128, idle = IDLE_FRAMES, draw = draw,
  })
  return MODES[row] or "demo"
end
