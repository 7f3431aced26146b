-- Plays the game, for the demo and for bot.lua. It knows the whole floor, and of the items it uses only potions.

local Layout = require("layout")
local path = require("path")

local THIRSTY_HEARTS, DETOUR = 2, 7
--- Foes can keep it dodging or circling for ever, so in one turn of so many it stands its ground.
local PATIENCE = 23

--- The nearest thing that is worth a detour, or else the next on the way down.
---@param board Board
---@return Thing?
local function choose_goal(board)
  local run, goal, least = board.run, nil, math.huge
  for _, thing in ipairs(run.things) do
    local kind, distance = thing.kind, Layout.distance(thing, run.hero)
    local is_needed = kind == "key" or kind == "snuffer" or kind == "flame" or kind == "hatch" and run.has_key
    local is_wanted = kind == "chest" or kind == "brazier" and run.hero.hearts < run.hero.most_hearts
      or kind == "coin" and distance == 1
    local cost = is_wanted and distance <= DETOUR and board:sees(thing) and distance or is_needed and 1000
    if cost and cost < least and not (thing.is_gone or thing.is_open) then
      goal, least = thing, cost
    end
  end
  return goal
end

---@param board Board
---@param goal Place
---@return Place? cell
local function next_cell(board, goal)
  local hero, obstacles = board.run.hero, board:obstacles()
  local function is_blocked(column, row)
    local thing = obstacles[Layout.index(column, row)]
    local stays = thing ~= nil and thing ~= goal and not thing.hearts and thing.kind ~= "pot"
    return stays or not board.layout:is_ground(column, row)
  end
  return path.find(is_blocked, hero.column, hero.row, goal.column, goal.row)[1] --[[@as Place?]]
end

--- How many ways lead out of a cell.
---@param board Board
---@param obstacles table<integer, Thing>
---@param column integer
---@param row integer
---@return integer
local function exits(board, obstacles, column, row)
  local count = 0
  for _, step in ipairs(Layout.STEPS) do
    local c, r = column + step.column, row + step.row
    count = count + (board.layout:is_ground(c, r) and not obstacles[Layout.index(c, r)] and 1 or 0)
  end
  return count
end

---@param board Board
---@return Command
return function(board)
  local run, hero, obstacles, dangers = board.run, board.run.hero, board:obstacles(), board:dangers()
  local threats = dangers[Layout.index(hero.column, hero.row)]
  local escape, most_room, attack, victim = nil, 0, nil, nil
  for _, step in ipairs(Layout.STEPS) do
    local column, row = hero.column + step.column, hero.row + step.row
    local index = Layout.index(column, row)
    local thing = obstacles[index]
    if thing and thing.hearts and not (victim and victim.hearts <= thing.hearts) then
      attack, victim = step, thing
    elseif not thing and not dangers[index] and board.layout:is_ground(column, row) then
      local room = exits(board, obstacles, column, row)
      if room > most_room or room == most_room and run.turns % 3 == 0 then
        escape, most_room = step, room
      end
    end
  end

  local ends_threat = threats and victim and #threats == 1 and threats[1] == victim and victim.hearts <= run.power
  local stands = attack and run.turns % PATIENCE == 0 and hero.hearts > THIRSTY_HEARTS + 1
  if threats and escape and not (ends_threat or stands) then
    return escape
  elseif hero.hearts <= THIRSTY_HEARTS and run.bag.potion then
    return "potion"
  elseif attack then
    return attack
  end

  -- A foe that is left behind would shut it in a passage later.
  local goal, nearest = choose_goal(board), DETOUR
  for _, foe in ipairs(board:foes()) do
    if foe.is_awake and Layout.distance(foe, hero) < nearest then
      goal, nearest = foe, Layout.distance(foe, hero)
    end
  end
  assert(goal, "the pilot has nowhere to go")
  local cell = assert(next_cell(board, goal))
  if dangers[Layout.index(cell.column, cell.row)] or goal.is_awake and run.turns % PATIENCE == 0 then
    return "wait"
  end
  return { column = cell.column - hero.column, row = cell.row - hero.row }
end
