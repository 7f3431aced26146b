-- A level laid out on the screen: rooms, which are the squares between four posts, and the passages that join them.

local compass = require("compass")
local levels = require("levels")
local seasons = require("seasons")
local style = require("style")

local MIDDLE_Y = 133

---@class Room
---@field x integer
---@field y integer
---@field exits table<Direction, Room>

---@class Maze
---@field season Season
---@field columns integer
---@field rows integer
---@field left integer where the first post is
---@field top integer
---@field rooms Room[] in reading order
---@field start Room
local Maze = { PITCH = 28 }
Maze.__index = Maze

--- The room at a column and row, from 1, or nil outside the maze.
---@param column integer
---@param row integer
---@return Room
function Maze:room(column, row)
  return self.rooms[column >= 1 and column <= self.columns and (row - 1) * self.columns + column]
end

--- The rooms on the two sides of the line from a post to the next one. Posts count from 0.
---@param column integer
---@param row integer
---@param direction Direction
---@return Room? first
---@return Room? second
---@return Direction across from the first to the second
function Maze:beside(column, row, direction)
  column, row = column + math.max(direction.dx, 0), row + math.max(direction.dy, 0)
  local across = direction.dx == 0 and compass.right or compass.down
  return self:room(column, row), self:room(column + across.dx, row + across.dy), across
end

--- Whether a hedge leaves a post in a direction.
---@param column integer
---@param row integer
---@param direction Direction
---@return boolean
function Maze:has_hedge(column, row, direction)
  local first, second, across = self:beside(column, row, direction)
  return first ~= second and not (first and first.exits[across])
end

--- The rooms that are so far in from each corner, with opposite corners first.
---@param inset integer
---@return Room[]
function Maze:corners(inset)
  local first, right, bottom = 1 + inset, self.columns - inset, self.rows - inset
  return { self:room(first, first), self:room(right, bottom), self:room(right, first), self:room(first, bottom) }
end

--- For every room, how many passages lie between it and the nearest of some goals.
---@param goals Room[]
---@return table<Room, integer>
function Maze.distances(goals)
  local distance, queue = {}, {}
  for index, goal in ipairs(goals) do
    distance[goal], queue[index] = 0, goal
  end
  for _, room in ipairs(queue) do
    for _, neighbour in pairs(room.exits) do
      if not distance[neighbour] then
        distance[neighbour], queue[#queue + 1] = distance[room] + 1, neighbour
      end
    end
  end
  return distance
end

---@param maze Maze
local function lay_lawn(maze)
  for row = 1, maze.rows do
    for column = 1, maze.columns do
      local x, y = maze.left + column * Maze.PITCH, maze.top + row * Maze.PITCH
      local room = { x = x - Maze.PITCH // 2, y = y - Maze.PITCH // 2, exits = {} }
      maze.rooms[#maze.rooms + 1] = room
      for _, direction in ipairs({ compass.left, compass.up }) do
        local neighbour = maze:room(column + direction.dx, row + direction.dy)
        if neighbour then
          room.exits[direction], neighbour.exits[direction.back] = neighbour, room
        end
      end
    end
  end
end

---@param level Level
---@return Maze
function Maze.new(level)
  local season = seasons[level.season]
  local maze = setmetatable({ season = season, columns = #season.plan[1] - 1, rows = #season.plan - 1 }, Maze)
  maze.left, maze.top = style.MIDDLE - maze.columns * Maze.PITCH // 2, MIDDLE_Y - maze.rows * Maze.PITCH // 2
  maze.rooms = {}
  lay_lawn(maze)
  for index, branch in ipairs(levels.branches(season)) do
    local first, second, across = maze:beside(branch.column, branch.row, compass[level.joins[index]])
    assert(first and second, "a branch is never on the border")
    first.exits[across], second.exits[across.back] = nil, nil
  end
  maze.start = maze:room(maze.columns // 2 + 1, maze.rows // 2 + 1)
  return maze
end

return Maze
