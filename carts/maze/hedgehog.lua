-- The player: one life of the hedgehog.

local collide = require("collide")
local compass = require("compass")
local effects = require("effects")
local style = require("style")
local Walker = require("walker")

local ROLL_BOOST = 0.5
local EARLY_FRAMES = 18 -- how long a tap waits for its turning
local LATE_PIXELS = 7 -- how far past a turning a tap still takes it
local BITE, BODY, BALL = 8, 5, 9 -- radii
local GLOW_RADIUS = 15
local FIRST_BOWL_POINTS = 200
local WARNING_FRAMES, BLINK_FRAMES = 90, 8
local ACROSS, UPRIGHT = { [-1] = compass.left, [1] = compass.right }, { [-1] = compass.up, [1] = compass.down }

--- What other processes are told.
---@class Sighting
---@field x number
---@field y number
---@field room Room the one that it is in, or is on its way to
---@field along integer
---@field direction Direction
---@field rolling integer the frames for which it will go on rolling
---@field fading boolean whether to blink, because the roll is nearly over

---@class Hedgehog: Walker
---@field across Direction? what is held on each axis
---@field upright Direction?
---@field wish Direction? the last tap, until it is obeyed or is too old
---@field wished_at integer
---@field rolling integer
---@field prize integer for the next chaser that is bowled over

--- A tap comes first, then a turn that is held, and otherwise it keeps going.
---@param self Hedgehog
---@return Direction?
local function steer(self)
  local exits, turn = self.room.exits, self.across
  if self.direction.dx ~= 0 then
    turn = self.upright
  end
  return exits[self.wish] and self.wish or exits[turn] and turn or self.direction
end

---@param self Hedgehog
---@param pad { dx: integer, dy: integer }
local function listen(self, pad)
  local across, upright = ACROSS[pad.dx], UPRIGHT[pad.dy]
  local tap = across ~= self.across and across or upright ~= self.upright and upright
  self.across, self.upright = across, upright
  if tap then
    self.wish, self.wished_at = tap, os.frame()
    local is_turn = tap ~= self.direction and tap ~= self.direction.back
    if is_turn and self.along <= LATE_PIXELS and self.room.exits[tap] then
      self.along = 0
    end
  end
  if across == self.direction.back or upright == self.direction.back then
    self:turn_back()
  end
  if self.wish == self.direction or os.frame() - self.wished_at > EARLY_FRAMES then
    self.wish = nil
  end
end

---@param self Hedgehog
---@param season Season
local function eat(self, season)
  for _, food in ipairs(os.near("food", self.x, self.y, BITE)) do
    if food.kind == "toadstool" and not food.spent then
      self.rolling, self.prize = season.roll_frames, FIRST_BOWL_POINTS
    end
    food.spent = true
  end
end

---@return boolean
local function is_full()
  for _, food in ipairs(os.read("left")) do
    if not food.spent then
      return false
    end
  end
  return true
end

--- Bowls over the chaser that it touches if it is rolling, and is otherwise caught.
---@param self Hedgehog
local function meet_chasers(self)
  local body = { x = self.x, y = self.y, r = self.rolling > 0 and BALL or BODY }
  local danger = collide.first(body, os.read("danger"))
  if danger and self.rolling == 0 then
    os.exit("caught", body)
  elseif danger and not danger.owner.bowled then
    danger.owner.bowled = true
    effects.award(self.prize, self.x, self.y)
    os.rumble(1, 8, 0.5)
    self.prize = self.prize * 2
  end
end

---@param self Hedgehog
---@param moving boolean
---@param fading boolean
local function draw(self, moving, fading)
  local tag = self.rolling > 0 and "roll" or self.direction.dx ~= 0 and "side" or self.direction.name
  local spr = gfx.animate("hedgehog", tag, moving and os.clock() or 0)
  gfx.circle(self.x, self.y, GLOW_RADIUS, style.WHITE, { alpha = 0.12, layer = style.FOOD_LAYER })
  gfx.draw({ spr = spr, x = self.x, y = self.y - 1, sx = self.facing, tint = fading and style.PINK or nil })
  if self.rolling > 0 and os.frame() % 3 == 0 then
    effects.burst(self.x, self.y, style.GOLD, 1)
  end
end

---@param maze Maze
---@param read_pad fun(): table
return function(maze, read_pad)
  local self = Walker.new(maze.start) --[[@as Hedgehog]]
  local awake = false
  self.rolling, self.wished_at = 0, 0
  while true do
    listen(self, read_pad())
    awake = awake or (self.across or self.upright) ~= nil
    local moving = awake and self:advance(maze.season.speed + (self.rolling > 0 and ROLL_BOOST or 0), steer)
    self.rolling = math.max(self.rolling - 1, 0)
    eat(self, maze.season)
    local fading = self.rolling < WARNING_FRAMES and self.rolling // BLINK_FRAMES % 2 == 1
    if is_full() then
      os.post("won", true)
      effects.cheer(self.x, self.y)
    end
    draw(self, moving, fading)
    meet_chasers(self)
    snd.music(self.rolling > 0 and "roll" or "prowl")
    os.write("hedgehog", {
      x = self.x, y = self.y, room = self:ahead(), along = self.along, direction = self.direction,
      rolling = self.rolling, fading = fading,
    })
  end
end
