-- Torchlight. Each lamp is added to a dark canvas, and the room is then multiplied by that canvas.

local collide, particles = require "collide", require "particles"

local PLAN = {
  "############################",
  "#######==t==####===t===#####",
  "#=t====.....====.......==t=#",
  "#..........................#",
  "#..........................#",
  "#....##......##......##....#",
  "#....b=......==......=g....#",
  "#..........................#",
  "#..........................#",
  "#..........................#",
  "#....##......##......##....#",
  "#....==......=p......==....#",
  "#..........................#",
  "#..........................#",
  "####....................####",
  "############################",
}
local FLAMES = { t = 0xFF9A40, b = 0x4C90FF, g = 0x50F090, p = 0xF060E0 }
local FLOOR, WALL_TOP, WALL_FACE = 0, 3, 4

-- A soft white spot. Every lamp is this, tinted and scaled.
local glow = gfx.canvas(128, 128)
for y = 0, 127 do
  for x = 0, 127 do
    glow:set(x, y, 0xFFFFFF, math.max(0, 1 - math.sqrt((x - 63.5) ^ 2 + (y - 63.5) ^ 2) / 64) ^ 1.4)
  end
end

--- The process of a torch.
---@param x number
---@param y number
---@param color integer
local function torch(x, y, color)
  local style = { angle = -math.pi / 2, speed = { 0.2, 0.6 }, radius = 2, life = { 8, 20 }, size = { 4, 1 }, layer = 2 }
  style.colors, style.alpha = { 0xFFFFE0, color, color }, { 1, 0.6 }
  particles.stream({ x = x, y = y - 2 }, 1, style)
  while true do
    gfx.rect(x - 1, y, 2, 6, 0x402818)
    local flicker = 0.06 * math.sin(os.frame() / 4 + x)
    os.write("lamp", { spr = glow, x = x, y = y + 10, tint = color, sx = 1.6 + flicker, blend = "add" })
  end
end

local room = map.new(#PLAN[1], #PLAN, "tiles")
for row, line in ipairs(PLAN) do
  for column = 1, #line do
    local mark = line:sub(column, column)
    local tile = mark == "." and FLOOR + math.random(0, 2) or mark == "#" and WALL_TOP or WALL_FACE
    map.set(room, 1, column - 1, row - 1, tile)
    if FLAMES[mark] then os.thread(torch, column * 16 - 8, row * 16 - 10, FLAMES[mark]) end
  end
end

local walls = collide.map(room, 1, { [WALL_TOP] = "solid", [WALL_FACE] = "solid" })
local hero, light = { spr = "hero", x = 160, y = 140, w = 8, h = 12 }, gfx.canvas(448, 252)
while true do
  local pad = os.read1("controller")
  walls:move(hero, 1.5 * pad.dx, 1.5 * pad.dy)
  if pad.dx ~= 0 then hero.sx = pad.dx end
  gfx.draw(hero)
  gfx.map(room, 0, 0, { z = -1 })

  light:clear(0x1C1C38)
  light:draw(function()
    gfx.draw { spr = glow, x = hero.x, y = hero.y, tint = 0xFFE8B0, sx = 1.2, blend = "add" }
    for _, lamp in ipairs(os.read("lamp")) do gfx.draw(lamp) end
  end)
  gfx.draw { spr = light, x = 224, y = 126, blend = "multiply", layer = 1 }
  gfx.text("{dpad} Carry the lantern", 6, 238, 0xC0C0D8, { markup = true, layer = 2 })
  os.write()
end
