-- Questions about the field of play.

local collide = require("collide")
local style = require("style")

---@class Point: everett.Thing
---@field x number
---@field y number

local WIDTH, HEIGHT = style.WIDTH, style.HEIGHT
local WALLS = collide.map("canyon", "walls")

local field = {}

--- Whether a point is on the screen, or within a margin of it.
---@param point Point
---@param margin number
---@return boolean
function field.holds(point, margin)
  local x, y = point.x, point.y
  return x > -margin and x < WIDTH + margin and y > -margin and y < HEIGHT + margin
end

--- Whether there is a wall at a place on the screen. Only the canyon has any.
---@param x number
---@param y number
---@return boolean
function field.is_wall(x, y)
  local scroll = os.read1("scroll")
  return scroll ~= nil and WALLS:at(x + scroll, y) == "solid"
end

--- The nearest of the things that were written to a key.
---@param key string
---@param from Point
---@return any thing nil if there is none
---@return number distance
function field.nearest(key, from)
  local nearest, least = nil, math.huge
  for _, thing in ipairs(os.read(key)) do
    local squared = (thing.x - from.x) ^ 2 + (thing.y - from.y) ^ 2
    if squared < least then
      nearest, least = thing, squared
    end
  end
  return nearest, math.sqrt(least)
end

--- The angle to the nearest ship, or else to the left.
---@param from Point
---@return number
function field.aim(from)
  local ship = field.nearest("ship", from)
  return ship and math.atan(ship.y - from.y, ship.x - from.x) or math.pi
end

return field
