-- A level in miniature, for the level menu: its scenery, under a plan of the course in two strips.

local lay_out = require("course")
local scenery = require("scenery")
local style = require("style")

local STRIPS, ROWS, CELL = 2, 16, 2
local COLORS = { solid = style.MIST, one_way = 0xE0A56C, thorns = 0xF5607A, spring = style.TEAL }

---@param course Course
---@param width number
---@param height number
local function draw_plan(course, width, height)
  local columns = math.ceil(course.width / STRIPS)
  local left, gap = (width - columns * CELL) // 2, (height - STRIPS * ROWS * CELL) // (STRIPS + 1)
  local function dot(column, row, color)
    local top = gap + column // columns * (ROWS * CELL + gap)
    gfx.rect(left + column % columns * CELL, top + row * CELL, CELL, CELL, color)
  end
  for strip = 0, STRIPS - 1 do
    gfx.rect(left, gap + strip * (ROWS * CELL + gap), columns * CELL, ROWS * CELL, style.INK, { alpha = 0.7 })
  end
  for column, cells in pairs(course.columns) do
    for row, cell in pairs(cells) do
      dot(column, row, COLORS[cell])
    end
  end
  for color, things in pairs({ [style.GOLD] = course.embers, [style.PINK] = course.haunts }) do
    for _, thing in ipairs(things) do
      dot(thing.x // style.TILE, thing.y // style.TILE, color)
    end
  end
end

---@param level Level
---@param left number
---@param top number
---@param width number
---@param height number
return function(level, left, top, width, height)
  for _, picture in ipairs(scenery.PICTURES) do
    local name = level.theme .. "/" .. picture
    gfx.draw(name, left + width / 2, top + height / 2, 0, width / style.WIDTH, height / style.HEIGHT)
  end
  gfx.draw(gfx.batch(draw_plan, lay_out(level), width, height), left, top)
end
