-- Follows boot.lua in a game with a random seed that calls `math.randomseed(os.time())`. It means "surprise me", and
-- the console's clock, which starts at 0, would give every launch the same game.

local randomseed = math.randomseed --[[@as fun(...): integer, integer]]
local clock, time = os.clock, os.time

---@param x? number
---@param ... integer
---@return integer, integer
---@diagnostic disable-next-line: duplicate-set-field
function math.randomseed(x, ...) -- luacheck: ignore 122
  if x == nil or x == time() or x == clock() then return randomseed() end
  return randomseed(x, ...)
end
