-- The foes, and their half of a turn. There are no dice: a foe marks the cells that it will strike, and strikes them
-- one turn later, whoever is there by then.

local Layout = require("layout")
local path = require("path")

local WAKING_DISTANCE, LOSING_DISTANCE, SMOKE_DISTANCE, SEARCH_LIMIT = 5, 12, 3, 60

---@alias Aim fun(board: Board, foe: Thing): Place[]?

---@class FoeKind
---@field hearts integer[] on each floor
---@field aim Aim the cells to strike, or nil if the hero is out of reach
---@field rest integer the turns that it needs after a strike
---@field steps integer in a turn
---@field harm integer
---@field leaps boolean? whether a miss leaves it in the cell that it struck
---@field color integer of its sparks

--- Aims along a row or a column.
---@param length integer
---@return Aim
local function line(length)
  return function(board, foe)
    for _, step in ipairs(Layout.STEPS) do
      local cells, has_hero = {}, false
      for far = 1, length do
        local cell = { column = foe.column + far * step.column, row = foe.row + far * step.row }
        if not board.layout:is_ground(cell.column, cell.row) then
          break
        end
        cells[far], has_hero = cell, has_hero or Layout.distance(cell, board.run.hero) == 0
      end
      if has_hero then
        return cells
      end
    end
  end
end

--- The ground under the marks of a picture that is centred on a place.
---@param board Board
---@param middle Place
---@param picture string[]
---@return Place[]
local function pattern(board, middle, picture)
  local cells = {}
  for down, text in ipairs(picture) do
    for across in text:gmatch("()#") do
      local column, row = middle.column + across - (#text + 1) // 2, middle.row + down - (#picture + 1) // 2
      if board.layout:is_ground(column, row) then
        cells[#cells + 1] = { column = column, row = row }
      end
    end
  end
  return cells
end

---@type Aim
local function spores(board, foe)
  return Layout.distance(foe, board.run.hero) == 1 and pattern(board, foe, { "###", "#.#", "###" }) or nil
end

--- Each has gaps beside its middle.
local SMOKES = {
  { "#...#", ".#.#.", "..#..", ".#.#.", "#...#" },
  { "##.##", "#####", "##.##" },
  { "###", "###", ".#.", "###", "###" },
}

--- Whether one step takes the hero out of a picture that is centred on them.
---@param board Board
---@param picture string[]
---@return boolean
local function has_way_out(board, picture)
  local hero, obstacles = board.run.hero, board:obstacles()
  for _, step in ipairs(Layout.STEPS) do
    local text, column, row = picture[(#picture + 1) // 2 + step.row], hero.column + step.column, hero.row + step.row
    local across = (#text + 1) // 2 + step.column
    local is_free = board.layout:is_ground(column, row) and not obstacles[Layout.index(column, row)]
    if is_free and text:sub(across, across) == "." then
      return true
    end
  end
  return false
end

---@type Aim
local function smoke(board, foe)
  if Layout.distance(foe, board.run.hero) > SMOKE_DISTANCE then
    return nil
  end
  for choice = board.run.turns, board.run.turns + #SMOKES - 1 do
    local picture = SMOKES[choice % #SMOKES + 1]
    if has_way_out(board, picture) then
      return pattern(board, board.run.hero, picture)
    end
  end
  -- Only a hero who is boxed in has no way out.
  return pattern(board, board.run.hero, SMOKES[1])
end

local foes = {}

---@type table<string, FoeKind>
foes.KINDS = {
  slime = { hearts = { 2, 3, 4 }, aim = line(1), rest = 0, steps = 1, harm = 1, leaps = true, color = 0x6CD65C },
  bat = { hearts = { 1, 1, 2 }, aim = line(1), rest = 0, steps = 2, harm = 1, leaps = true, color = 0xC094EC },
  toadstool = { hearts = { 2, 2, 4 }, aim = spores, rest = 2, steps = 1, harm = 1, color = 0xF468A0 },
  guard = { hearts = { 3, 3, 5 }, aim = line(2), rest = 1, steps = 1, harm = 1, color = 0xE6DCC4 },
  ghost = { hearts = { 2, 2, 3 }, aim = line(5), rest = 3, steps = 1, harm = 1, color = 0x74D4F4 },
  snuffer = { hearts = { 14, 14, 14 }, aim = smoke, rest = 2, steps = 1, harm = 2, color = 0x8A5CC0 },
}

---@param board Board
---@param foe Thing
---@param kind FoeKind
local function strike(board, foe, kind)
  local hero, cells, has_hit = board.run.hero, assert(foe.aim), false
  for _, cell in ipairs(cells) do
    has_hit = has_hit or Layout.distance(cell, hero) == 0
    os.post("effect", { "blast", cell, kind.color })
  end
  if has_hit then
    hero.hearts = math.max(0, hero.hearts - kind.harm)
    os.post("cue", { hero, "hurt" }, "cue", { foe, "lunge", hero }, "effect", { "wound", hero, kind.harm })
  elseif kind.leaps and not board:obstacles()[Layout.index(cells[1].column, cells[1].row)] then
    foe.column, foe.row = cells[1].column, cells[1].row
  end
  os.post("sound", has_hit and "hurt" or "swish")
  foe.aim, foe.rest = nil, kind.rest
end

---@param board Board
---@param foe Thing
local function approach(board, foe)
  local hero, obstacles = board.run.hero, board:obstacles()
  local function is_blocked(column, row)
    return obstacles[Layout.index(column, row)] ~= nil or not board.layout:is_ground(column, row)
  end
  local options = { nearest = true, limit = SEARCH_LIMIT }
  local step = path.find(is_blocked, foe.column, foe.row, hero.column, hero.row, options)[1] --[[@as Place?]]
  if step and Layout.distance(step, hero) > 0 then
    foe.column, foe.row = step.column, step.row
  end
end

---@param board Board
---@param foe Thing
local function act(board, foe)
  local kind, distance = foes.KINDS[foe.kind], Layout.distance(foe, board.run.hero)
  if foe.aim then
    strike(board, foe, kind)
  elseif foe.rest > 0 then
    foe.rest = foe.rest - 1
    foe.is_frozen = foe.is_frozen and foe.rest > 0
  elseif not foe.is_awake then
    foe.is_awake = distance <= WAKING_DISTANCE and board:sees(foe)
    if foe.is_awake then
      os.post("effect", { "alarm", foe }, "hint", foe.kind == "snuffer" and "snuffer" or "fight")
    end
  elseif distance > LOSING_DISTANCE then
    foe.is_awake = false
  else
    foe.aim = kind.aim(board, foe)
    for _ = 1, kind.steps do
      if not foe.aim then
        approach(board, foe)
        foe.aim = kind.aim(board, foe)
      end
    end
    if foe.aim then
      os.post("sound", "threat", "hint", "dodge")
    end
  end
end

--- Gives a floor's foes their hearts.
---@param run Run
function foes.prepare(run)
  for _, thing in ipairs(run.things) do
    local kind = foes.KINDS[thing.kind]
    if kind then
      thing.hearts, thing.most_hearts, thing.rest = kind.hearts[run.depth], kind.hearts[run.depth], 0
    end
  end
end

---@param board Board
function foes.take_turn(board)
  for _, thing in ipairs(board.run.things) do
    if thing.hearts and not thing.is_gone then
      act(board, thing)
    end
  end
end

--- Takes hearts from a foe. One that has none left drops a coin, or the Flame.
---@param board Board
---@param foe Thing
---@param hearts integer
function foes.harm(board, foe, hearts)
  foe.hearts, foe.is_awake = math.max(0, foe.hearts - hearts), true
  os.post("cue", { foe, "hurt" })
  if foe.hearts == 0 then
    foe.is_gone = true
    local is_boss = foe.kind == "snuffer"
    table.insert(board.run.things, { kind = is_boss and "flame" or "coin", column = foe.column, row = foe.row })
    os.post("effect", { is_boss and "explosion" or "shatter", foe, foes.KINDS[foe.kind].color })
    os.post("sound", is_boss and "boom" or "smash", "hint", is_boss and "flame" or nil)
  end
end

return foes
