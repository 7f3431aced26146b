-- The set for the title and the ending: a theme's scenery behind a flat floor.

local scenery = require("scenery")
local style = require("style")
local terrain = require("terrain")
local themes = require("themes")

local COLUMNS, FLOOR_ROW = 28, 13
local HERO_FEET = 13 -- below the centre of her sprite

local lawn = { FLOOR_Y = FLOOR_ROW * style.TILE }

---@param name string
function lawn.start(name)
  local columns = {}
  for column = 0, COLUMNS - 1 do
    columns[column] = { [FLOOR_ROW] = "solid", [FLOOR_ROW + 1] = "solid", [FLOOR_ROW + 2] = "solid" }
  end
  scenery.start(name, style.WIDTH)
  os.thread(terrain, { theme = themes[name], columns = columns, width = COLUMNS })
  gfx.layer(style.HERO_LAYER)
end

--- Draws Gilly on the floor.
---@param tag string
---@param x number
function lawn.draw_hero(tag, x)
  gfx.draw(gfx.animate("hero", tag), x, lawn.FLOOR_Y - HERO_FEET)
end

return lawn
