-- What the players keep from stage to stage.

local style = require("style")

---@class Player
---@field number integer which pad
---@field pilot Pilot
---@field difficulty Difficulty
---@field color integer
---@field score integer
---@field lives integer with the ship in flight
---@field bombs integer
---@field power integer

local COLORS = { style.AMBER, style.LIME }
local BOMBS = 2

local team = { MAX_POWER = 4, MAX_BOMBS = 5 }

---@param count integer
---@param pilot Pilot
---@param difficulty Difficulty
---@return Player[]
function team.new(count, pilot, difficulty)
  local players = {}
  for n = 1, count do
    players[n] = {
      number = n, pilot = pilot, difficulty = difficulty, color = COLORS[n], score = 0, bombs = 0, power = 1,
      lives = difficulty.lives - 1, -- the first stage adds the last
    }
  end
  return players
end

--- Readies everyone for a stage. Its extra life brings a fallen friend back.
---@param players Player[]
---@param power integer the least that the stage is made for
function team.equip(players, power)
  for _, player in ipairs(players) do
    player.lives = player.lives + 1
    player.power = math.max(player.power, power)
    player.bombs = math.max(player.bombs, BOMBS)
  end
end

--- Takes a life and some power, and makes sure that the next ship has bombs.
---@param player Player
function team.lose_ship(player)
  player.lives = player.lives - 1
  if not player.difficulty.is_forgiving then player.power = math.max(1, player.power - 1) end
  player.bombs = math.max(player.bombs, BOMBS)
end

---@param players Player[]
---@return boolean
function team.is_beaten(players)
  for _, player in ipairs(players) do
    if player.lives > 0 then return false end
  end
  return true
end

---@param players Player[]
---@return integer
function team.best_score(players)
  local best = 0
  for _, player in ipairs(players) do
    best = math.max(best, player.score)
  end
  return best
end

return team
