-- The ship's shots and the invaders' bombs. Every reader sees every bullet, so the first to be hit marks it as spent.

local collide = require("collide")
local effects = require("effects")
local style = require("style")

---@class Bullet
---@field x number
---@field y number
---@field dx number
---@field dy number
---@field spent boolean?

local WRIGGLE_FRAMES = 5

local bullets = { SHOT_SPEED = 5 }

---@param x number
---@param y number
function bullets.shot(x, y)
  local self = { spr = "shot", x = x, y = y, dx = 0, dy = -bullets.SHOT_SPEED }
  while self.y > 0 and not self.spent do
    self.y = self.y + self.dy
    os.write("shot", self, "gfx", self)
  end
  if self.spent then
    effects.sparks(self.x, self.y, style.WHITE, 3)
  end
end

---@param x number
---@param y number
---@param dx number
---@param dy number
function bullets.bomb(x, y, dx, dy)
  local self = { x = x, y = y, dx = dx, dy = dy }
  while self.y < style.GROUND_Y and not self.spent do
    self.x, self.y = self.x + dx, self.y + dy
    self.spr = gfx.sprite("bomb", 1 + os.frame() // WRIGGLE_FRAMES % 2)
    os.write("bomb", self, "gfx", self)
  end
  effects.sparks(self.x, self.y, style.RED, 4)
end

--- Uses up a bullet that is in a box, and says whether there was one.
---@param kind "shot"|"bomb"
---@param x number
---@param y number
---@param half_width number
---@param half_height number
---@return boolean
function bullets.take(kind, x, y, half_width, half_height)
  local bullet = collide.first({ x = x, y = y, w = 2 * half_width, h = 2 * half_height }, os.read(kind))
  if bullet then
    bullet.spent = true
  end
  return bullet ~= nil
end

return bullets
