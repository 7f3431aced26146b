-- A race as a world, from the starting lights to the results.

local cameras = require("cameras")
local effects = require("effects")
local ghost = require("ghost")
local hud = require("hud")
local menu = require("menu")
local start_race = require("race")
local style = require("style")
local transition = require("transition")
local widgets = require("widgets")

local LAPS = 3 -- of a level that is played by its code
local FINISH_FRAMES, DEMO_FRAMES = 90, 1500
local TABLE_X, TABLE_Y, TABLE_WIDTH, TABLE_ROW = 182, 22, 250, 18

local circuit = {}

---@param race Race
---@return boolean quit
local function pause(race)
  snd.pause("music")
  local function draw()
    gfx.backdrop({ tint = 0x585070, layer = style.SKY_LAYER })
    widgets.big("PAUSED", style.MIDDLE, 66, style.WHITE, "center")
    widgets.small("Track " .. race.code, style.MIDDLE, 164, style.MIST, "center")
    widgets.hint(hud.CONTROLS)
  end
  return widgets.choose({ "RESUME", "GIVE UP", x = style.MIDDLE - 69, y = 108, back = 1, draw = draw }) == 2
end

---@param race Race
local function draw_results(race)
  widgets.plate(TABLE_X, TABLE_Y, TABLE_WIDTH, TABLE_ROW - 4)
  widgets.small("TIME", TABLE_X + 168, TABLE_Y + 3, style.MIST, "right")
  widgets.small("BEST LAP", TABLE_X + 240, TABLE_Y + 3, style.MIST, "right")
  for place, car in ipairs(race.cars) do
    local y, livery = TABLE_Y - 2 + place * TABLE_ROW, style.LIVERIES[car.livery]
    local name = car.pad and (#race.players > 1 and "PLAYER " .. car.pad or "YOU") or livery.name
    widgets.plate(TABLE_X, y, TABLE_WIDTH, TABLE_ROW - 2, car.pad and 0x483C88 or nil)
    widgets.bold(tostring(place), TABLE_X + 6, y + 1, place == 1 and style.GOLD or style.WHITE)
    widgets.bold(name, TABLE_X + 24, y + 1, livery.color)
    widgets.bold(widgets.time(car.time), TABLE_X + 170, y + 1, style.WHITE, "right")
    widgets.bold(widgets.time(car.best_lap), TABLE_X + 242, y + 1, style.ICE, "right")
  end
  widgets.big("RESULTS", 16, TABLE_Y - 4, style.GOLD)
  local record = race.record and "Best lap ever " .. widgets.time(race.record.frames) .. "   " or ""
  widgets.hint(("Track %s   %s{a} Choose"):format(race.code, record))
end

---@param race Race
---@return boolean
local function have_players_finished(race)
  for _, car in ipairs(race.players) do
    if not car.time then
      return false
    end
  end
  return true
end

--- Blocks until the players have finished or given up.
---@param setup Setup
---@return Race? race nil if they gave up
local function run(setup)
  local race, is_split = start_race(setup, hud.COUNTDOWN), setup.players > 1
  local height = style.HEIGHT // setup.players
  race.record = ghost.best(race.code)
  gfx.clear(style.INK)
  snd.music(setup.level.theme)
  for pad, car in ipairs(race.players) do
    os.thread(ghost.record, race, car)
    os.thread(effects.listen, car, is_split and pad - 1.5 or 0)
    os.thread(cameras.chase, race, car, is_split and pad or nil)
    os.thread(hud.run, race, car, (pad - 1) * height, height)
  end
  if not is_split then
    os.thread(ghost.run, race, race.players[1])
  end
  os.thread(hud.count_down, race)
  transition.show("fade", { frames = 12, color = style.INK })
  repeat
    os.write()
    if menu.pressed("start") and os.run(pause, race) then
      return nil
    end
  until have_players_finished(race)
  snd.music("finish", { loop = false })
  os.wait(FINISH_FRAMES)
  race.is_over = true
  return race
end

--- Process 1 of a race that was set up in the game's own menus.
---@param setup Setup
---@return boolean again
function circuit.race(setup)
  local race = run(setup)
  if not race then
    return false
  end
  local function draw()
    draw_results(race)
  end
  return widgets.choose({ "RACE AGAIN", "TRACKS", x = 16, y = 56, draw = draw }) == 1
end

--- Process 1 of a level that is played by its code.
---@param level Level
---@return table score whether the player won, and the average speed in km/h
function circuit.play(level)
  local race = run({ level = level, laps = LAPS, players = 1, has_rivals = true }) or series.give_up()
  assert(race)
  local car = race.players[1]
  return { car.place == 1, math.floor(2160 * LAPS * race.track.length / car.time) / 10 }
end

--- Process 1 of a race among the computer's cars, which any button ends.
---@param level Level
---@return true
function circuit.demonstrate(level)
  local race = start_race({ level = level, laps = LAPS, players = 0, has_rivals = true }, 0)
  local car = race.cars[#race.cars]
  snd.music(level.theme)
  os.thread(cameras.chase, race, car)
  os.thread(hud.run, race, car, 0, style.HEIGHT)
  gfx.layer(style.MENU_LAYER)
  repeat
    widgets.plate(style.MIDDLE - 78, 6, 156, 16)
    widgets.small("DEMO - press any button", style.MIDDLE, 10, style.GOLD, "center")
    os.write()
  until menu.pressed() or menu.clicked() or os.frame() > DEMO_FRAMES
  return true
end

return circuit
