-- What foes leave behind. A prize drifts left until a ship is near, and then flies to it.

local ease = require("ease")
local effects = require("effects")
local field = require("field")
local style = require("style")
local team = require("team")

---@alias PrizeKind "gem"|"power"|"bomb"

---@class Prize: Point
---@field kind PrizeKind

local POINTS = { gem = 50, power = 500, bomb = 500 }
local DRIFT, SCATTER, SETTLING = -1, 2.5, 0.05
local PULL_RADIUS, PULL_SPEED, REACH = 56, 4.5, 10
local MARGIN = 40

local prizes = {}

---@param player Player
---@param prize Prize
local function award(player, prize)
  player.score = player.score + POINTS[prize.kind]
  if prize.kind == "power" then
    player.power = math.min(player.power + 1, team.MAX_POWER)
  elseif prize.kind == "bomb" then
    player.bombs = math.min(player.bombs + 1, team.MAX_BOMBS)
  end
  effects.sound(prize.kind == "gem" and "gem" or "prize", prize)
end

---@param prize Prize
local function drift(prize)
  gfx.layer(style.PLAY_LAYER)
  local vx, vy = SCATTER * (2 * math.random() - 1), SCATTER * (math.random() - 0.5)
  while field.holds(prize, MARGIN) do
    local ship, distance = field.nearest("ship", prize)
    if distance < REACH then
      return award(ship.player, prize)
    elseif distance < PULL_RADIUS then
      vx, vy = PULL_SPEED * (ship.x - prize.x) / distance, PULL_SPEED * (ship.y - prize.y) / distance
    else
      vx, vy = ease.lerp(vx, DRIFT, SETTLING), ease.lerp(vy, 0, SETTLING)
    end
    prize.x, prize.y = prize.x + vx, prize.y + vy
    gfx.draw(gfx.animate(prize.kind), prize.x, prize.y)
    os.write("prize", prize)
  end
end

---@param kind PrizeKind
---@param at Point
---@param count integer
function prizes.drop(kind, at, count)
  for _ = 1, count do
    os.thread(drift, { kind = kind, x = at.x, y = at.y })
  end
end

return prizes
