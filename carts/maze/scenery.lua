-- The lawn, the hedges, the trees outside them and the weather.

local compass = require("compass")
local Maze = require("maze")
local style = require("style")

local PITCH = Maze.PITCH
local IN_FLOWER = 16 -- see cart.toml
local OUTSIDE_TINT = 0xA0A0B8
local TREE_GAP, TREE_CLEARANCE = 30, 22
local MOTES = 22

local scenery = {}

---@param maze Maze
local function draw_lawn(maze)
  local name, margin = "ground/" .. maze.season.name, maze.left // PITCH + 1
  for row = 1 - margin, maze.rows + margin do
    for column = 1 - margin, maze.columns + margin do
      -- Odd and even frames are the two shades of a mown chequer.
      local spr = gfx.sprite(name, 2 * math.random(gfx.frames(name) // 2) - (row + column) % 2)
      local x, y = maze.left + (column - 0.5) * PITCH, maze.top + (row - 0.5) * PITCH
      gfx.draw({ spr = spr, x = x, y = y, tint = not maze:room(column, row) and OUTSIDE_TINT or nil })
    end
  end
end

---@param maze Maze
local function draw_trees(maze)
  local name, width, height = "decor/" .. maze.season.name, maze.columns * PITCH, maze.rows * PITCH
  for row_y = 0, style.HEIGHT + TREE_GAP, TREE_GAP do
    for column_x = 0, style.WIDTH, TREE_GAP do
      local x, y = column_x + math.random(-8, 8), row_y + math.random(-6, 6)
      local gap = math.max(maze.left - x, x - maze.left - width, maze.top - y, y - maze.top - height)
      if gap > TREE_CLEARANCE then
        gfx.draw(gfx.sprite(name, math.random((gfx.frames(name)))), x, y)
      end
    end
  end
end

---@param maze Maze
local function draw_hedges(maze)
  for row = 0, maze.rows do
    for column = 0, maze.columns do
      local frame = math.random(3) == 1 and 1 + IN_FLOWER or 1
      for place, direction in ipairs(compass) do
        frame = frame + (maze:has_hedge(column, row, direction) and 1 << place - 1 or 0)
      end
      gfx.draw(gfx.sprite("hedge/" .. maze.season.name, frame), maze.left + column * PITCH, maze.top + row * PITCH)
    end
  end
end

---@param season Season
local function mote(season)
  local x, y, phase = math.random(style.WIDTH), math.random(style.HEIGHT), math.random() * 2 * math.pi
  while true do
    local sway = math.sin(os.clock() + phase)
    x, y = (x + 0.1 + sway / 4) % style.WIDTH, (y + season.fall) % style.HEIGHT
    gfx.rect(x, y, 2, sway > 0 and 2 or 1, season.mote, { alpha = 0.6, layer = style.AIR_LAYER })
    os.wait(1)
  end
end

--- Starts the petals, fireflies, leaves or snow.
---@param season Season
function scenery.weather(season)
  for _ = 1, MOTES do
    os.thread(mote, season)
  end
end

--- The garden's process. It never changes, so it is drawn once, as a batch.
---@param maze Maze
function scenery.garden(maze)
  local picture = gfx.batch(function()
    draw_lawn(maze)
    draw_trees(maze)
    draw_hedges(maze)
    for _, room in ipairs(maze:corners(0)) do
      gfx.draw("burrow", room.x, room.y)
    end
  end)
  scenery.weather(maze.season)
  while true do
    os.write("gfx", { spr = picture, x = 0, y = 0, layer = style.GROUND_LAYER })
  end
end

--- The garden's wall under the moon, behind the title and the ending.
function scenery.night()
  while true do
    os.write("gfx", { spr = "night", x = style.MIDDLE, y = style.HEIGHT / 2, layer = style.GROUND_LAYER })
  end
end

return scenery
