-- The drawing benchmarks as a cart. Each function gives the one that draws a frame.
-- luacheck: read globals WORKLOAD
local scenes = require "scenes"
local workloads = {}

function workloads.flat()
  local things, triangle = scenes.scatter(5000), gfx.triangle
  return function(frame)
    for i = 1, #things do
      local t = things[i]
      local x, y, size = t.x + frame % 9, t.y, t.size
      triangle(x, y, x + size, y + 5, x + 7, y + size, t.color * 0x110F0D)
    end
  end
end

function workloads.textured()
  local things, options = scenes.scatter(2000), { spr = gfx.sprite("tiles"), uv = { 0, 0, 16, 0, 0, 16 } }
  return function(frame)
    for i = 1, #things do
      local t = things[i]
      local x, y, size = t.x + frame % 9, t.y, t.size
      gfx.triangle(x, y, x + size, y + 5, x + 7, y + size, 0xFFFFFF, options)
    end
  end
end

function workloads.lights()
  local ground, light, lamps = map.new(64, 16, "tiles"), gfx.canvas(448, 252), scenes.scatter(30)
  for i = 0, 1023 do map.set(ground, 1, i % 64, i // 64, i % 3) end
  local function shine(frame)
    for _, t in ipairs(lamps) do
      gfx.draw { spr = "puff", x = t.x + frame % 9, y = t.y, tint = t.color * 0x110F0D, blend = "add" }
    end
  end
  return function(frame)
    gfx.map(ground, -frame, 0)
    light:clear(0x202020)
    light:draw(shine, frame)
    gfx.draw { spr = light, x = 224, y = 126, blend = "multiply" }
  end
end

function workloads.sand()
  local canvas, grains, move = gfx.canvas(448, 252), scenes.sand()
  return function(frame)
    move(frame)
    canvas:clear(0)
    canvas:plot(grains, 0xFFC040)
    gfx.draw(canvas, 224, 126)
  end
end

function workloads.text()
  return function(frame)
    for row = 0, 24 do gfx.text(scenes.LINE, frame % 3, row * 10) end
  end
end

function workloads.puffs()
  local things, puff = scenes.scatter(2000), { spr = gfx.sprite("puff"), alpha = 0.3 }
  return function(frame)
    for i = 1, #things do
      puff.x, puff.y, puff.angle = things[i].x, things[i].y, i + frame / 50
      gfx.draw(puff)
    end
  end
end

local draw = workloads[WORKLOAD]()
while true do
  draw(os.frame())
  os.write()
end
