-- The drawing benchmarks in LÖVE, each in its quickest way: one Mesh or SpriteBatch where there are many things.
-- luacheck: std lua54, globals love, read globals WORKLOAD FRAMES
local scenes = require "scenes"
local graphics = love.graphics
local workloads = {}

local function image(name)
  return graphics.newImage("cart/art/" .. name .. ".png")
end

local function triangles(count, texture)
  local things, mesh = scenes.scatter(count), graphics.newMesh(3 * count, "triangles", "stream")
  local ffi, data = require "ffi", love.data.newByteData(3 * count * 20)
  local vertex_type = ffi.typeof("struct { float x, y, u, v; uint32_t color; }")
  local vertices = ffi.cast(ffi.typeof("$*", vertex_type), data:getPointer())
  local function corner(index, x, y, u, v, color)
    local vertex = vertices[index]
    vertex.x, vertex.y, vertex.u, vertex.v, vertex.color = x, y, u, v, 0xFF000000 + color
  end
  mesh:setTexture(texture)
  return function(frame)
    for i = 1, count do
      local t = things[i]
      local x, y, size, color = t.x + frame % 9, t.y, t.size, texture and 0xFFFFFF or t.color * 0x0D0F11
      corner(3 * i - 3, x, y, 0, 0, color)
      corner(3 * i - 2, x + size, y + 5, 1 / 3, 0, color)
      corner(3 * i - 1, x + 7, y + size, 0, 1, color)
    end
    mesh:setVertices(data)
    graphics.draw(mesh)
  end
end

function workloads.flat()
  return triangles(5000)
end

function workloads.textured()
  return triangles(2000, image("tiles"))
end

function workloads.lights()
  local ground, light, lamps = graphics.newSpriteBatch(image("tiles")), graphics.newCanvas(), scenes.scatter(30)
  local puff = image("puff")
  for i = 0, 1023 do
    ground:add(graphics.newQuad(i % 3 * 16, 0, 16, 16, 48, 16), i % 64 * 16, math.floor(i / 64) * 16)
  end
  return function(frame)
    graphics.setCanvas(light)
    graphics.clear(0.125, 0.125, 0.125)
    graphics.setBlendMode("add")
    for _, t in ipairs(lamps) do
      graphics.setColor(t.color / 15, t.color / 17, t.color / 19.6)
      graphics.draw(puff, t.x + frame % 9 - 64, t.y - 64)
    end
    graphics.setCanvas()
    graphics.setColor(1, 1, 1)
    graphics.setBlendMode("alpha")
    graphics.draw(ground, -frame, 0)
    graphics.setBlendMode("multiply", "premultiplied")
    graphics.draw(light)
  end
end

function workloads.sand()
  local ffi, pixels = require "ffi", love.image.newImageData(448, 252)
  local canvas, words = graphics.newImage(pixels), ffi.cast("uint32_t*", pixels:getFFIPointer())
  local grains, move = scenes.sand()
  graphics.setBlendMode("replace")
  return function(frame)
    move(frame)
    ffi.fill(words, 448 * 252 * 4)
    for i = 1, #grains, 2 do words[grains[i + 1] * 448 + grains[i]] = 0xFF40C0FF end
    canvas:replacePixels(pixels)
    graphics.draw(canvas)
  end
end

function workloads.text()
  graphics.setFont(graphics.newFont(10))
  return function(frame)
    for row = 0, 24 do graphics.print(scenes.LINE, frame % 3, row * 10) end
  end
end

function workloads.puffs()
  local things, batch = scenes.scatter(2000), graphics.newSpriteBatch(image("puff"), 2000, "stream")
  graphics.setColor(1, 1, 1, 0.3)
  return function(frame)
    batch:clear()
    for i = 1, #things do batch:add(things[i].x, things[i].y, i + frame / 50, 1, 1, 64, 64) end
    graphics.draw(batch)
  end
end

function love.run()
  love.window.setMode(448, 252, { vsync = 0 })
  graphics.setDefaultFilter("nearest")
  local draw, times = workloads[WORKLOAD](), {}
  for frame = 1, FRAMES do
    local start = love.timer.getTime()
    graphics.clear()
    draw(frame)
    graphics.present()
    times[frame] = love.timer.getTime() - start
  end
  table.sort(times)
  print(times[math.ceil(FRAMES / 2)] * 1000)
  return function() return 0 end
end
