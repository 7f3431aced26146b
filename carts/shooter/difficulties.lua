-- How hard the game is.

---@class Difficulty
---@field name string
---@field brief string
---@field lives integer at the start
---@field bullet_speed number a share of each pattern's own
---@field is_forgiving boolean? whether a hit sets off a bomb in place of wrecking the ship, and a wreck keeps its power
---@field best_name string? keeps its high score apart

---@type Difficulty
local EASY = {
  name = "EASY",
  brief = "Five ships, slow bullets, and a bomb goes off to save you from a hit.",
  lives = 5,
  bullet_speed = 0.7,
  is_forgiving = true,
  best_name = "easy",
}

---@type Difficulty
local NORMAL = { name = "NORMAL", brief = "Three ships, and every hit wrecks one.", lives = 3, bullet_speed = 1 }

return { EASY, NORMAL, NORMAL = NORMAL }
