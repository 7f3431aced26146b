-- Something that keeps to the passages. It moves a pixel at a time, so that no speed can miss a turning.

local compass = require("compass")
local Maze = require("maze")

---@alias Steering fun(walker: Walker): Direction?

---@class Walker
---@field room Room the one that it is in, or has just left
---@field along integer how many pixels past that it is
---@field direction Direction
---@field facing integer -1 or 1: the way that it last went across
---@field credit number the part of a pixel that it has yet to move
---@field x number
---@field y number
local Walker = {}
Walker.__index = Walker

---@param room Room
---@return Walker
function Walker.new(room)
  local walker = { room = room, along = 0, direction = compass.down, facing = 1, credit = 0, x = room.x, y = room.y }
  return setmetatable(walker, Walker)
end

--- The room that it is in, or is on its way to.
---@return Room
function Walker:ahead()
  return self.along == 0 and self.room or self.room.exits[self.direction]
end

function Walker:turn_back()
  self.room, self.along, self.direction = self:ahead(), -self.along % Maze.PITCH, self.direction.back
end

--- Moves for one frame, asking the way in each room.
---@param speed number
---@param steer Steering
---@return boolean moving false if it was stopped by a hedge, or was given no way
function Walker:advance(speed, steer)
  self.credit = self.credit + speed
  while self.credit >= 1 do
    if self.along == 0 then
      local direction = steer(self)
      if not direction or not self.room.exits[direction] then
        self.credit = 0
        return false
      end
      self.direction = direction
    end
    self.credit, self.along = self.credit - 1, self.along + 1
    if self.along == Maze.PITCH then
      self.room, self.along = self:ahead(), 0
    end
    self.x, self.y = self.room.x + self.along * self.direction.dx, self.room.y + self.along * self.direction.dy
    self.facing = self.direction.dx ~= 0 and self.direction.dx or self.facing
  end
  return true
end

--- The way on to the room that costs least. It is never the way back: no maze has a dead end.
---@param cost fun(room: Room): number
---@return Direction
function Walker:cheapest_exit(cost)
  local best, lowest = self.direction, math.huge
  for direction, room in pairs(self.room.exits) do
    local price = direction == self.direction.back and math.huge or cost(room)
    if price < lowest then
      best, lowest = direction, price
    end
  end
  return best
end

--- The first turn on the shortest way to a room.
---@param goal Room
---@return Direction
function Walker:toward(goal)
  local distance = Maze.distances({ goal })
  return self:cheapest_exit(function(room)
    return distance[room]
  end)
end

return Walker
