-- The choice of a track, which is seen from the air.

local cameras = require("cameras")
local ghost = require("ghost")
local levels = require("levels")
local minimap = require("minimap")
local Scenery = require("scenery")
local style = require("style")
local Track = require("track")
local widgets = require("widgets")

local START, NEXT, LAPS, BACK = 1, 2, 4, 5
local NEXT_LAPS = { [1] = 3, [3] = 5, [5] = 1 }

--- Starts to show a level.
---@param level Level
---@return integer camera its pid
---@return fun() draw the figures
local function show(level)
  local track, code = Track.new(level), series.encode(level)
  local scenery, draw_map, best = Scenery.new(track), minimap.new(track, 30), ghost.best(code)
  local facts = ("%d m   Best lap %s"):format(track.length // 1, widgets.time(best and best.frames))
  return os.thread(cameras.survey, scenery), function()
    widgets.big(scenery.theme.title, 14, 8, style.GOLD)
    widgets.plate(16, 42, 170, 27)
    widgets.small("Track " .. code, 23, 46, style.WHITE)
    widgets.small(facts, 23, 57, style.ICE)
    draw_map(style.WIDTH - 42, 40, {})
    widgets.hint("{up}{down} Move   {a} Choose   {b} Back")
  end
end

--- The featured level after one, or else the first.
---@param level Level
---@return Level
local function featured_after(level)
  local codes, code, at = series.featured(), series.encode(level), 0
  for i, other in ipairs(codes) do
    at = other == code and i or at
  end
  return (series.decode(codes[at % #codes + 1]))
end

--- Changes the level and the laps of a setup.
---@param setup Setup
---@return boolean start
return function(setup)
  local row = START ---@type integer?
  local camera, draw = show(setup.level)
  snd.music("coast")
  while true do
    local laps = setup.laps == 1 and "1 LAP" or setup.laps .. " LAPS"
    row = widgets.choose({
      "START", "NEXT TRACK", "SURPRISE ME", laps, "BACK", x = 16, y = 118, row = row, back = BACK, draw = draw,
    })
    if row == START or row == BACK then
      return row == START
    end
    os.write()
    if row == LAPS then
      setup.laps = NEXT_LAPS[setup.laps]
    else
      setup.level = row == NEXT and featured_after(setup.level) or levels.ALL:random()
      os.kill(camera)
      camera, draw = show(setup.level)
    end
  end
end
