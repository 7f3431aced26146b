-- Ground that can be blown away. It is a canvas: a blast erases a circle, and `get` tells what is still solid.

local particles = require "particles"

local ground = gfx.canvas(448, 252)

--- The row of the hills' top in a column.
---@param x number
---@return number
local function surface(x)
  return 150 + 30 * math.sin(x / 61 + 1) + 14 * math.sin(x / 23)
end

ground:draw(function()
  for x = 0, 447 do
    local top = surface(x)
    for band, color in ipairs { 0x9A6A44, 0x86583C, 0x704838, 0x5A3C34 } do
      gfx.rect(x, top + (band - 1) * 24 + (band > 1 and 4 * math.sin(x / 9 + band) or 0), 1, 252, color)
    end
    gfx.rect(x, top, 1, 5 + math.random(0, 2), 0x4C9C40)
    gfx.rect(x, top, 1, 2, 0x98DC58)
  end
  for _ = 1, 160 do
    local x = math.random(448)
    gfx.ellipse(x, surface(x) + math.random(14, 130), math.random(3, 8), math.random(2, 5), 0xC8A888, { alpha = 0.35 })
  end
end)

---@param x number
---@param y number
---@return boolean
local function is_solid(x, y)
  local _, alpha = ground:get(x, y)
  return alpha > 0
end

---@param x number
---@param y number
local function explode(x, y)
  ground:draw(function()
    -- Multiplying leaves clear pixels clear, so the scorch marks only the ground.
    gfx.circle(x, y, 24, 0x887070, { blend = "multiply" })
    gfx.circle(x, y, 20, 0, { blend = "erase" })
  end)
  particles.burst(x, y, 50, { speed = { 1, 4 }, gravity = 0.15, life = { 20, 50 }, size = 2, colors = { 0x704838 } })
  particles.burst(x, y, 24, {
    radius = 12, speed = { 0, 1 }, life = { 12, 28 }, size = { 18, 4 }, round = true,
    colors = { 0xFFFFD0, 0xFFC040, 0xF06030, 0x584850 },
  })
end

--- The process of a bomb, which falls a pixel at a time so that it cannot pass through a thin bridge.
---@param x number
---@param y number
local function bomb(x, y)
  local speed = 0
  while y < 260 do
    speed = speed + 0.2
    for _ = 1, math.ceil(speed) do
      if is_solid(x, y + 3) then return explode(x, y) end
      y = y + 1
    end
    gfx.circle(x, y, 3, 0x282838)
    gfx.rect(x, y - 5, 1, 2, 0xFFD060)
    os.write()
  end
end

local sheep_picture = gfx.new_sprite { ".1111...", "11111199", "11111199", ".11111..", ".9..9..." }

--- The process of a sheep. It climbs gentle slopes, turns back at steep ones, and falls into holes.
---@param x number
local function sheep(x)
  local y, heading = surface(x) - 20, 0.25
  while y < 280 do
    if not is_solid(x, y + 1) then
      y = y + 1
    elseif x + heading < 4 or x + heading > 444 or is_solid(x + heading, y - 4) then
      heading = -heading
    else
      x = x + heading
      while is_solid(x, y) do y = y - 1 end
    end
    gfx.draw(sheep_picture, x, y - 4, 0, heading > 0 and 2 or -2)
    os.write()
  end
end

gfx.layer(1)
for x = 50, 400, 70 do os.thread(sheep, x) end
while true do
  for band = 0, 11 do gfx.rect(0, band * 21, 448, 21, 0x4888E0 + band * 0x0C0902, { layer = 0 }) end
  gfx.circle(370, 48, 20, 0xFFF4C8, { layer = 0 })
  gfx.draw { spr = ground, x = 224, y = 126, layer = 0 }

  local mouse = os.read1("mouse")
  if mouse.pressed.left then os.thread(bomb, mouse.x, mouse.y) end
  gfx.circle(mouse.x, mouse.y, 4, 0xFFFFFF, { outline = true })
  gfx.text("Click to drop a bomb", 6, 6)
  os.write()
end
