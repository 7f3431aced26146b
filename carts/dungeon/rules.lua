-- The hero's half of a turn. The rules change the run and draw nothing: they publish what happened, as "cue" for
-- actors.lua, "effect" for effects.lua, and "hint", "news" and "found" for hud.lua.

local foes = require("foes")
local items = require("items")
local Layout = require("layout")
local runs = require("runs")

local BRAZIER_HEARTS = 2

--- "turn" lets the foes act and "free" does not. The others are for scenes/floor.lua.
---@alias Outcome "turn"|"free"|"rested"|"talk"|"down"|"won"

--- What comes of walking into each kind of thing.
---@type table<string, fun(board: Board, thing: Thing): Outcome>
local BUMPS = {}

function BUMPS.pot(board, pot)
  pot.is_gone = true
  if (pot.column + pot.row) % 3 ~= 0 then
    table.insert(board.run.things, { kind = "coin", column = pot.column, row = pot.row })
  end
  os.post("effect", { "shatter", pot, 0xD88450 }, "sound", "smash")
  return "turn"
end

function BUMPS.chest(board, chest)
  if chest.is_open then
    return "free"
  end
  chest.is_open = true
  items.give(board.run, chest.holds)
  return "turn"
end

function BUMPS.brazier(board, brazier)
  board.run.oil = runs.FULL_OIL
  if brazier.is_open then
    os.post("news", "refilled")
    return "free"
  end
  brazier.is_open = true
  items.heal(board.run.hero, BRAZIER_HEARTS)
  os.post("effect", { "sparkle", brazier, 0xFFB040 }, "sound", "kindle", "news", "kindled")
  return "rested"
end

function BUMPS.hatch(board, hatch)
  if not board.run.has_key then
    os.post("sound", "refuse", "news", "locked")
    return "free"
  end
  local hero = board.run.hero
  hatch.is_open, board.run.has_key, hero.column, hero.row = true, false, hatch.column, hatch.row
  os.post("effect", { "sparkle", hatch, 0xFFE070 }, "sound", "find")
  return "down"
end

function BUMPS.moth()
  return "talk"
end

---@param board Board
---@return Outcome
local function pick_up(board)
  local run = board.run
  for _, thing in ipairs(run.things) do
    if not thing.is_gone and board.is_loose(thing) and Layout.distance(thing, run.hero) == 0 then
      thing.is_gone = true
      if thing.kind == "flame" then
        os.post("effect", { "explosion", thing, 0xFFE070 }, "sound", "find")
        return "won"
      elseif thing.kind == "coin" then
        run.gold = run.gold + 1
        os.post("effect", { "sparkle", thing, 0xFFE070 }, "sound", "coin")
      else
        items.give(run, thing.kind)
      end
    end
  end
  return "turn"
end

local rules = {}

--- Takes a step, or stabs or uses whatever is in the way.
---@param board Board
---@param step Place
---@return Outcome
function rules.step(board, step)
  local hero = board.run.hero
  local column, row = hero.column + step.column, hero.row + step.row
  local thing = board:obstacles()[Layout.index(column, row)]
  if thing then
    os.post("cue", { hero, "lunge", thing })
    if not thing.hearts then
      return BUMPS[thing.kind](board, thing)
    end
    os.post("effect", { "slash", thing, math.atan(step.row, step.column) }, "sound", "stab")
    foes.harm(board, thing, board.run.power)
    return "turn"
  elseif not board.layout:is_ground(column, row) then
    return "free"
  end
  hero.column, hero.row = column, row
  os.post("sound", { "step", pitch = 1 + board.run.turns % 2 / 4 })
  return pick_up(board)
end

--- Burns a turn's oil, and looks around.
---@param board Board
function rules.pass_time(board)
  local run = board.run
  run.turns, run.oil = run.turns + 1, math.max(0, run.oil - 1)
  if run.oil == runs.FULL_OIL // 4 then
    os.post("news", "low_oil")
  end
  board:look()
end

return rules
