-- A maze in miniature, for the level menu.

local compass = require("compass")
local Maze = require("maze")
local style = require("style")

local PITCH, THICKNESS = 11, 3

---@param level Level
---@param x integer
---@param y integer
---@param width integer
---@param height integer
return function(level, x, y, width, height)
  local maze = Maze.new(level)
  local left = x + (width - maze.columns * PITCH - THICKNESS) // 2
  local top = y + (height - maze.rows * PITCH - THICKNESS) // 2
  gfx.rect(x, y, width, height, style.INK)
  for row = 0, maze.rows do
    for column = 0, maze.columns do
      for _, direction in ipairs({ compass.right, compass.down }) do
        local length = maze:has_hedge(column, row, direction) and PITCH or 0
        local across, down = THICKNESS + length * direction.dx, THICKNESS + length * direction.dy
        gfx.rect(left + column * PITCH, top + row * PITCH, across, down, maze.season.hedge)
      end
    end
  end
end
