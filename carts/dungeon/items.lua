-- What the hero can find. Each item's picture is in art/icon, and its name and description are in data.

local foes = require("foes")
local Layout = require("layout")
local runs = require("runs")

local POTION_HEARTS, BOMB_HEARTS, BOMB_REACH, FROZEN_TURNS = 4, 4, 3, 6

local items = { IN_BAG = { "potion", "oil", "bomb", "frost", "chart" } }

--- Each returns false if it would be wasted.
---@type table<string, fun(board: Board): boolean>
local USES = {}

function USES.potion(board)
  return items.heal(board.run.hero, POTION_HEARTS)
end

function USES.oil(board)
  local was_low = board.run.oil < runs.FULL_OIL
  board.run.oil = runs.FULL_OIL
  return was_low
end

function USES.bomb(board)
  local has_hit = false
  for _, foe in ipairs(board:foes()) do
    if Layout.distance(foe, board.run.hero) <= BOMB_REACH then
      foes.harm(board, foe, BOMB_HEARTS)
      has_hit = true
    end
  end
  if has_hit then
    os.post("effect", { "explosion", board.run.hero, 0xFF8030 }, "sound", "boom")
  end
  return has_hit
end

function USES.frost(board)
  local targets = board:foes()
  for _, foe in ipairs(targets) do
    foe.aim, foe.rest, foe.is_frozen = nil, FROZEN_TURNS, true
    os.post("effect", { "sparkle", foe, 0xA0E8FF })
  end
  return #targets > 0
end

function USES.chart(board)
  for index in pairs(board.layout.cells) do
    for down = -2, 1 do
      for across = -1, 1 do
        board.run.seen[index + Layout.index(across, down)] = true
      end
    end
  end
  return true
end

---@param hero Thing
---@param hearts integer
---@return boolean was_hurt
function items.heal(hero, hearts)
  if hero.hearts == hero.most_hearts then
    return false
  end
  hero.hearts = math.min(hero.most_hearts, hero.hearts + hearts)
  os.post("effect", { "sparkle", hero, 0xFF7088 })
  return true
end

--- The needle and the locket work at once, the key is carried, and the rest go in the bag.
---@param run Run
---@param item string
function items.give(run, item)
  if item == "needle" then
    run.power = run.power + 1
  elseif item == "locket" then
    run.hero.most_hearts, run.hero.hearts = run.hero.most_hearts + 1, run.hero.hearts + 1
  elseif item == "key" then
    run.has_key = true
  else
    run.bag[item] = (run.bag[item] or 0) + 1
  end
  os.post("effect", { "prize", run.hero, item }, "sound", "find", "found", item)
end

---@param board Board
---@param item string
---@return boolean was_used
function items.use(board, item)
  local bag = board.run.bag
  if not (bag[item] and USES[item](board)) then
    os.post("sound", "refuse", "news", bag[item] and "no_use" or "none_left")
    return false
  end
  bag[item] = bag[item] > 1 and bag[item] - 1 or nil
  os.post("sound", "use")
  return true
end

return items
