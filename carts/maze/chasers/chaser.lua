-- What all chasers share. A kind's `hunt` is a plain loop of the calls below, which block. It needs no code for being
-- bowled over or for the end of a life, because `show` then ends its process.

local effects = require("effects")
local Maze = require("maze")
local style = require("style")
local timer = require("timer")
local Walker = require("walker")

local RADIUS, FLEE_SPEED = 6, 1
local RETURN_FRAMES, PEEK_FRAMES, TUMBLE_FRAMES = 150, 50, 36
local SAFE_DISTANCE = 60 -- it does not leave its burrow when the hedgehog is this near
local AFRAID_TINT, AFRAID_FLASH = 0x70B0FF, 0x082878

---@class Kind
---@field name string also its sprite
---@field habit string for the title screen
---@field hunt fun(self: Chaser)
---@field draw fun(look: table, self: Chaser)? in place of gfx.draw

---@class Chaser: Walker
---@field kind Kind
---@field burrow Room
---@field pace number
---@field prey Sighting
---@field afraid boolean
---@field height number? above the ground, where nothing can touch it
---@field bowled boolean? set by the hedgehog
local Chaser = setmetatable({}, Walker)
Chaser.__index = Chaser

--- Blocks for a frame, and then looks for the hedgehog. With no hedgehog the chase is over.
function Chaser:watch()
  os.wait(1)
  self.prey = os.read1("hedgehog")
  if not self.prey then
    effects.burst(self.x, self.y, style.MIST, 6)
    os.exit()
  end
  self.afraid = self.prey.rolling > 0
end

---@param frames integer
function Chaser:lurk(frames)
  repeat
    self:watch()
    frames = self.afraid and math.max(frames, PEEK_FRAMES + 1) or frames - 1
    if frames <= PEEK_FRAMES then
      gfx.draw(gfx.animate("eyes"), self.x, self.y + 1)
    end
  until frames <= 0 and math.abs(self.prey.x - self.x) + math.abs(self.prey.y - self.y) > SAFE_DISTANCE
end

--- Spins back to its burrow, where a new process takes over.
function Chaser:tumble()
  snd.play("bowl")
  effects.burst(self.x, self.y, style.WHITE, 10)
  for t in timer.over(TUMBLE_FRAMES) do
    local x, y = self.x + t * (self.burrow.x - self.x), self.y + t * (self.burrow.y - self.y)
    local scale = 1 - t / 2 + math.sin(t * math.pi) / 2
    gfx.draw({ spr = self.kind.name, x = x, y = y, angle = t * 4 * math.pi, sx = scale, layer = style.AIR_LAYER })
  end
  os.thread(Chaser.run, self.kind, self.burrow, self.pace, RETURN_FRAMES)
  os.exit()
end

--- Makes a place dangerous for this frame.
---@param x number
---@param y number
---@param room Room
function Chaser:threaten(x, y, room)
  os.post("danger", { x = x, y = y, r = RADIUS, room = room, owner = self })
end

--- Is seen, and is dangerous, for one frame.
---@param tag string
function Chaser:show(tag)
  local look = { spr = gfx.animate(self.kind.name, tag), x = self.x, y = self.y - 1, sx = self.facing }
  if self.afraid and not self.prey.fading then
    look.tint, look.flash = AFRAID_TINT, AFRAID_FLASH
  end
  if self.height then
    look.y, look.layer = look.y - self.height, style.AIR_LAYER
  else
    self:threaten(self.x, self.y, self:ahead())
  end
  if self.kind.draw then
    self.kind.draw(look, self)
  else
    gfx.draw(look)
  end
  self:watch()
  if self.bowled then
    self:tumble()
  end
end

--- Stays where it is, unless it is frightened.
---@param tag string
---@param frames number
function Chaser:pause(tag, frames)
  while frames > 0 and not self.afraid do
    self:show(tag)
    frames = frames - 1
  end
end

---@param self Chaser
---@return Direction
local function flee(self)
  local distance = Maze.distances({ self.prey.room })
  return self:cheapest_exit(function(room)
    return -distance[room]
  end)
end

--- Walks for one frame: its own way, or away from a rolling hedgehog.
---@param speed number
---@param steer Steering
function Chaser:walk(speed, steer)
  self:advance(self.afraid and FLEE_SPEED or speed * self.pace, self.afraid and flee or steer)
  self:show("move")
end

--- A chaser's process.
---@param kind Kind
---@param burrow Room
---@param pace number
---@param delay integer
function Chaser.run(kind, burrow, pace, delay)
  local self = setmetatable(Walker.new(burrow), Chaser) --[[@as Chaser]]
  self.kind, self.burrow, self.pace = kind, burrow, pace
  self:lurk(delay)
  kind.hunt(self)
end

return Chaser
