-- A track from above, for the race and the level menu.

local style = require("style")

local REACH = 200 -- no track goes further from its centre

local minimap = {}

--- Draws a track round 0, 0.
---@param track Track
---@param radius number
local function draw_outline(track, radius)
  local nodes, scale = track.nodes, radius / REACH
  for pass, color in ipairs({ style.INK, style.WHITE }) do
    for i = 1, #nodes, 2 do
      local a, b = nodes[i], nodes[(i + 1) % #nodes + 1]
      gfx.line(a.x * scale, -a.z * scale, b.x * scale, -b.z * scale, color, { thickness = 6 - 2 * pass })
    end
  end
  gfx.rect(nodes[1].x * scale - 2, -nodes[1].z * scale - 2, 4, 4, style.INK)
end

--- A function that draws a track round a point, with a dot for each of some cars.
---@param track Track
---@param radius integer
---@return fun(x: number, y: number, cars: Car[])
function minimap.new(track, radius)
  local size, scale = 2 * radius + 6, radius / REACH
  local picture = gfx.canvas(size, size)
  picture:draw(gfx.draw, gfx.batch(draw_outline, track, radius), size / 2, size / 2)
  return function(x, y, cars)
    gfx.draw(picture, x, y)
    for _, car in ipairs(cars) do
      local dot, options = car.pad and 3 or 2, { z = car.pad and 2 or 1 }
      gfx.circle(x + car.x * scale, y - car.z * scale, dot + 1, style.INK, options)
      gfx.circle(x + car.x * scale, y - car.z * scale, dot, style.LIVERIES[car.livery].color, options)
    end
  end
end

return minimap
