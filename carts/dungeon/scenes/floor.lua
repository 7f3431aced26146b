-- One floor, as a world. Its first process takes the turns, and the others only show them.

local actors = require("actors")
local Board = require("board")
local camera = require("camera")
local Controls = require("controls")
local dialogue = require("scenes.dialogue")
local effects = require("effects")
local foes = require("foes")
local hud = require("hud")
local items = require("items")
local Layout = require("layout")
local lighting = require("lighting")
local menus = require("scenes.menus")
local rules = require("rules")
local runs = require("runs")
local scenery = require("scenery")
local style = require("style")
local transition = require("transition")

local HERO_FRAMES, FOE_FRAMES, LAST_FRAMES = 4, 3, 30

---@alias Ending "down"|"won"|"lost"|"left"

---@param run Run
---@param layout Layout
local function arrive(run, layout)
  run.things, run.seen = layout.things, {}
  run.hero.column, run.hero.row = layout.start.column, layout.start.row
  foes.prepare(run)
  runs.save(run)
end

---@param board Board
local function start_showing(board)
  local view = camera.new({
    layers = { style.GROUND_LAYER, style.THING_LAYER, style.LIGHT_LAYER, style.GLOW_LAYER },
    rate = 0.15,
  })
  view:jump(style.center(board.run.hero))
  for _, process in ipairs({ scenery, actors, lighting, effects, hud.show }) do
    os.thread(process, board, view)
  end
  snd.music(board.layout.floor.name, { fade = 30 })
end

---@param board Board
---@param command Command
---@return Outcome|"left"
local function obey(board, command)
  if type(command) == "table" then
    return rules.step(board, command)
  elseif command == "wait" then
    os.post("sound", "step")
    return "turn"
  elseif command == "map" then
    menus.map(board)
    return "free"
  elseif command == "pause" then
    return menus.pause(board.run) and "left" or "free"
  end
  local item = command == "potion" and "potion" or menus.bag(board.run)
  return item and items.use(board, item) and "turn" or "free"
end

--- Takes turns until the floor ends.
---@param board Board
---@param pilot (fun(board: Board): Command)?
---@return Ending
local function take_turns(board, pilot)
  local run, controls = board.run, Controls.new(board)
  local function wait(frames)
    for _ = 1, frames do
      os.wait(1)
      controls:listen()
    end
  end

  while run.hero.hearts > 0 do
    local command
    repeat
      os.post("turn", board)
      wait(pilot and 3 or 1)
      command = pilot and pilot(board) or controls:take()
    until command

    local outcome = obey(board, assert(command))
    if outcome == "talk" then
      dialogue.trade(run)
    elseif outcome == "turn" or outcome == "rested" then
      rules.pass_time(board)
      wait(HERO_FRAMES)
      foes.take_turn(board)
      if outcome == "rested" and run.hero.hearts > 0 then
        runs.save(run)
      end
      wait(FOE_FRAMES)
    elseif outcome ~= "free" then
      return outcome --[[@as Ending]]
    end
  end
  return "lost"
end

---@param run Run
---@param level Level
---@param pilot (fun(board: Board): Command)? plays in the player's place
---@return Ending
return function(run, level, pilot)
  local layout, is_new = Layout.new(level, run.depth), run.things == nil
  if is_new then
    arrive(run, layout)
  end
  local board = Board.new(run, layout)
  start_showing(board)
  transition.show("iris")
  if is_new and run.code then
    os.wait(LAST_FRAMES)
    dialogue.greet(run)
  end

  local ending = take_turns(board, pilot)
  if ending == "left" then
    runs.save(run)
  elseif ending ~= "down" then
    runs.forget(run)
    snd.music(nil, { fade = LAST_FRAMES })
  end
  if ending == "lost" then
    run.hero.is_gone, run.oil = true, 0
    os.post("effect", { "shatter", run.hero, style.RED })
  end
  os.wait(ending == "left" and 1 or LAST_FRAMES)
  transition.hide("iris", { color = ending == "won" and style.WHITE or nil })
  return ending
end
