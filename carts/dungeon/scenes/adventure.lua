-- A whole dungeon, floor by floor: as a saved run, as a level that a link or a tool plays, and as the demo.

local floor = require("scenes.floor")
local gate = require("scenes.gate")
local highscore = require("highscore")
local hud = require("hud")
local menu = require("menu")
local pilot = require("pilot")
local runs = require("runs")
local style = require("style")
local transition = require("transition")
local ui = require("ui")
local words = require("words")

local NAME_SLOT, NAME_LENGTH = "name", 12
local FLOOR_POINTS, GOLD_POINTS, HEART_POINTS, WIN_POINTS = 500, 20, 100, 3000
local VERDICT_FRAMES = 40

local adventure = {}

--- Plays the floors that are left.
---@param run Run
---@param level Level
---@return Ending
local function descend(run, level)
  while true do
    local ending = os.run(floor, run, level)
    if ending ~= "down" then
      return ending
    end
    run.depth, run.things = run.depth + 1, nil
  end
end

--- A win is worth more for being quick.
---@param run Run
---@param has_won boolean
---@return integer
local function points(run, has_won)
  local prize = has_won and math.max(FLOOR_POINTS, WIN_POINTS - run.turns) or 0
  return FLOOR_POINTS * (run.depth - 1) + GOLD_POINTS * run.gold + HEART_POINTS * run.hero.hearts + prize
end

---@param run Run
---@param ending "won"|"lost"
---@return true done which ends the world, and the gate's process with it
local function show_verdict(run, ending)
  local score = points(run, ending == "won")
  local record = highscore.submit(score) and words.get("record") or words.get("best", highscore.best())
  snd.music(ending, { loop = false })
  os.thread(gate, ending)
  transition.show("fade", { color = ending == "won" and style.WHITE or nil })
  gfx.layer(style.MENU_LAYER)
  repeat
    ui.panel(48, 6, 352, 58)
    style.text(words.get(ending), style.MIDDLE, 15, ending == "won" and style.GOLD or style.MIST, { scale = 2 })
    style.text(words.get("story_" .. ending, run.name), style.MIDDLE, 42, style.WHITE)
    gfx.draw(ending == "won" and gfx.animate("blaze") or gfx.animate("snuffer", "rest"), style.MIDDLE, 110)
    style.glow(style.MIDDLE, 114, 56, ending == "won" and 0xA06820 or 0x100820)
    style.text(words.get("tally", run.depth, run.turns, run.gold), style.MIDDLE, 144, style.WHITE)
    style.text(words.get("score", score) .. "\n" .. record, style.MIDDLE, 178, style.GOLD)
    gfx.rect(0, 222, style.WIDTH, 30, style.INK, { alpha = 0.7, z = -1 })
    style.text(words.get("code", run.code), style.MIDDLE, 226, style.MIST)
    style.text(words.get("go_on"), style.MIDDLE, 239, style.WHITE)
    os.wait(1)
  until os.frame() > VERDICT_FRAMES and (menu.confirmed() or menu.clicked())
  return true
end

---@param run Run
function adventure.resume(run)
  local ending = descend(run, (series.decode(run.code)))
  if ending ~= "left" then
    os.run(show_verdict, run, ending)
  end
end

---@return string?
local function ask_for_name()
  snd.music("title")
  os.thread(gate, "night")
  if runs.load() then
    local rows = { words.get("keep_run"), words.get("replace_run") }
    if ui.list(rows, { title = words.get("has_run"), draw = style.dim }) ~= 2 then
      return nil
    end
  end
  local name = ui.input(words.get("ask_name"), {
    text = save.read(NAME_SLOT),
    length = NAME_LENGTH,
    keys = { words.get("capitals"), words.get("letters") },
    draw = style.dim,
  })
  if not name then
    return nil
  end
  name = name:match("^%s*(.-)%s*$")
  save.write(name, NAME_SLOT)
  transition.hide("fade")
  return name == "" and words.get("default_name") or name
end

---@param code string
function adventure.begin(code)
  local name = os.run(ask_for_name)
  if name then
    adventure.resume(runs.new(name, code))
  end
end

--- The series' `play`. It leaves the saved run alone.
---@param level Level
---@return { [1]: boolean, [2]: integer }
function adventure.play(level)
  local run = runs.new(words.get("default_name"))
  local ending = descend(run, level)
  if ending == "left" then
    series.give_up()
  end
  return { ending == "won", points(run, ending == "won") }
end

--- The process that labels the demo, and ends it at any press.
local function watch_demo()
  gfx.layer(style.MENU_LAYER)
  repeat
    hud.draw_banner(words.get("demo"), 34, style.WHITE, 1, 1)
    os.wait(1)
  until menu.pressed() or menu.clicked()
  os.exit("done", "left")
end

--- Shows one floor, which may be any.
---@param level Level
---@return Ending
function adventure.demonstrate(level)
  local run = runs.new("")
  run.depth = math.random(#level)
  run.power = run.depth
  os.thread(watch_demo)
  return floor(run, level, pilot)
end

return adventure
