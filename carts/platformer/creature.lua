-- The creatures. Each keeps to a path that depends only on the time, so that a player, or the pilot, can learn it.

local effects = require("effects")

---@alias Role "walker"|"prickler"|"floater"

---@class Haunt where a creature lives
---@field role Role
---@field x number
---@field y number
---@field left number
---@field right number
---@field is_hurried boolean

---@class Creature
---@field x number
---@field y number
---@field is_prickly boolean whether it hurts even from above
---@field spent boolean? set by the hero, who has landed on it

local WALK_SPEED, HURRY = 0.45, 1.6
local BOB_HEIGHT, BOB_RATE = 18, 0.04
local POINTS = 50

local creature = { SIZE = 12 }

---@param haunt Haunt
---@param frame integer
---@return number x
---@return number y
---@return integer facing
function creature.place(haunt, frame)
  local time = haunt.x + frame * (haunt.is_hurried and HURRY or 1) -- from x, so that neighbours are out of step
  local span = haunt.right - haunt.left
  if haunt.role == "floater" or span == 0 then
    return haunt.x, haunt.y + (haunt.role == "floater" and BOB_HEIGHT * math.sin(time * BOB_RATE) or 0), -1
  end
  local to_turn = time * WALK_SPEED % (2 * span) - span
  return haunt.left + math.abs(to_turn), haunt.y, to_turn < 0 and -1 or 1
end

--- A process: one creature, until the hero lands on it.
---@param haunt Haunt
---@param theme Theme
---@param doze fun(x: number)
function creature.run(haunt, theme, doze)
  local art = "creatures/" .. theme.creatures[haunt.role]
  local self = { w = creature.SIZE, h = creature.SIZE, is_prickly = haunt.role == "prickler" }
  repeat
    doze(haunt.x)
    self.x, self.y, self.sx = creature.place(haunt, os.frame())
    self.spr = gfx.animate(art)
    os.write("creature", self, "gfx", self)
  until self.spent
  os.post("points", POINTS, "sound", "stomp")
  effects.burst("puff", self, 7)
  os.thread(effects.number, POINTS, self.x, self.y)
  effects.tumble(self)
end

return creature
