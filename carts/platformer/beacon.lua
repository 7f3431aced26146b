-- The beacon at the end of a level, which lights when the hero gets there.

local effects = require("effects")
local style = require("style")

local HALF_HEIGHT, LAMP_HEIGHT = 31, 44
local REACH = 26
local HALOS, SPARK_FRAMES = { 14, 24, 38 }, 20

local beacon = {}

---@param x number
---@param y number the floor
---@param is_lit boolean
function beacon.draw(x, y, is_lit)
  for i, radius in ipairs(is_lit and HALOS or {}) do
    gfx.circle(x, y - LAMP_HEIGHT, radius + 2 * math.sin(os.frame() / 9 + i), style.GOLD, { alpha = 0.2 })
  end
  gfx.draw(gfx.animate("beacon", is_lit and "lit" or "dark"), x, y - HALF_HEIGHT)
end

--- A process.
---@param floor Point
---@param doze fun(x: number)
function beacon.run(floor, doze)
  repeat
    doze(floor.x)
    beacon.draw(floor.x, floor.y, false)
    os.write()
    local hero = os.read1("hero")
  until hero and hero.hearts > 0 and hero.x > floor.x - REACH
  while true do
    if os.frame() % SPARK_FRAMES == 0 then
      effects.burst("spark", { x = floor.x, y = floor.y - LAMP_HEIGHT }, 9)
    end
    beacon.draw(floor.x, floor.y, true)
    os.write("lit", true)
  end
end

return beacon
