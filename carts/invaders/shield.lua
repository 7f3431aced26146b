-- A shield, which bullets and invaders wear away brick by brick.

local style = require("style")

local BRICK, COLUMNS, TOP = 4, 9, 190
local CHIP_RADIUS, CRUSH_RADIUS = 3, 9

local SHAPES = {
  arch = { "..#####..", ".#######.", "#########", "###...###", "##.....##" },
  wedge = { "....#....", "...###...", "..#####..", ".#######.", "#########" },
  wall = { "##.###.##", "#########", "#########", ".#.....#." },
}

local shield = {}

--- The x of each shield's middle.
---@param level Level
---@return number[]
function shield.places(level)
  local places = {}
  for place = 1, level.shields.count do
    places[place] = style.WIDTH * place // (level.shields.count + 1)
  end
  return places
end

--- Its bricks, with their offsets from the middle of its top.
---@param level Level
---@param theme Theme
---@return { dx: integer, dy: integer, color: integer }[]
function shield.bricks(level, theme)
  local rows, bricks = SHAPES[level.shields.shape], {}
  for y, row in ipairs(rows) do
    for x = 1, COLUMNS do
      if row:sub(x, x) == "#" then
        local is_exposed = y == 1 or rows[y - 1]:sub(x, x) ~= "#"
        bricks[#bricks + 1] = { dx = x - (COLUMNS + 1) // 2, dy = y - 1, color = theme.shield[is_exposed and 1 or 2] }
      end
    end
  end
  return bricks
end

--- Removes the bricks near a point, and says whether there were any.
---@param bricks table[]
---@param point { x: number, y: number }
---@param radius number
---@return boolean
local function erode(bricks, point, radius)
  local count = #bricks
  for place = point.y > TOP - CRUSH_RADIUS and count or 0, 1, -1 do
    if math.abs(bricks[place].x - point.x) <= radius and math.abs(bricks[place].y - point.y) <= radius then
      table.remove(bricks, place)
    end
  end
  return #bricks < count
end

---@param x number
---@param level Level
---@param theme Theme
function shield.run(x, level, theme)
  local bricks = {}
  for place, brick in ipairs(shield.bricks(level, theme)) do
    bricks[place] = { spr = "brick", x = x + brick.dx * BRICK, y = TOP + brick.dy * BRICK, tint = brick.color }
  end
  while bricks[1] do
    for _, kind in ipairs({ "shot", "bomb" }) do
      for _, bullet in ipairs(os.read(kind)) do
        bullet.spent = bullet.spent or erode(bricks, bullet, CHIP_RADIUS)
      end
    end
    for _, invader in ipairs(os.read("invader")) do
      erode(bricks, invader, CRUSH_RADIUS)
    end
    os.write("gfx", bricks)
  end
end

return shield
