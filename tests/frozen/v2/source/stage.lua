-- One screen of processes, each with its own part of what is new in the API.

local particles = require("particles")

local function shapes()
  os.name("shapes")
  local half = gfx.part("hero", 0, 0, 6, 12)
  while true do
    local t = os.frame()
    gfx.triangle(8, 8, 60 + t / 9, 20, 20, 60, 0xF5B335, { z = 2 })
    gfx.rect(20, 14, 40, 20, 0x4090E0, { z = 1, angle = t / 30 })
    gfx.polygon({ 100, 8, 120, 8, 150, 60, 70, 60 }, 0xFFFFFF,
      { spr = "hero", uv = { 0, 0, 12, 0, 12, 24, 0, 24 }, w = { 4, 4, 1, 1 } })
    gfx.clip(160, 8, 30, 30)
    gfx.draw { spr = half, x = 175, y = 24, sx = 5, pal = gfx.shared_palette { 0xFF4000, 0xFFA000, 0xFFFF80 } }
    gfx.clip()
    gfx.text("“Żółw” idzie {#80FF80}powoli{/} {start}", 200, 8, 0xFFFFFF, { wrap = 80, markup = true, reveal = t })
    gfx.text("+/+/", 290, 8, 0xE04848, { font = "marks", scale = 3, angle = 0.2 })
    os.write()
  end
end

local function canvases()
  local light = gfx.canvas(96, 64)
  light:clear(0x303060)
  particles.stream({ x = 400, y = 40 }, 1, { size = { 4, 1 }, blend = "add", colors = { 0xFFE080, 0x802010 } })
  while true do
    light:draw(gfx.circle, math.random(96), math.random(64), 9, 0x402008, { blend = "add" })
    light:draw(gfx.rect, 40, 28, 8, 8, 0, { blend = "erase" })
    light:set(os.frame() % 96, 2, 0xFFFFFF)
    gfx.rect(8, 70, 96, 64, 0xC0C0C0)
    gfx.draw { spr = light, x = 56, y = 102, blend = "multiply" }
    if os.frame() == 9 then print("pixel", light:get(9, 2)) end
    os.write()
  end
end

local function maps()
  local made = map.new(8, 4, "tiles")
  while true do
    map.set(made, 1, math.random(0, 7), math.random(0, 3), os.frame() % 4)
    gfx.map(made, 120, 70)
    gfx.map("room", 200, 70)
    gfx.map("slope", 260, 70)
    os.write()
  end
end

local function mail()
  local reader = os.thread(function()
    local voice = snd.play("coin", { loop = true, volume = 0.2 })
    while true do
      os.wait(45)
      print("mail", #os.receive(), snd.position(voice))
    end
  end)
  while true do
    os.send(reader, os.frame())
    os.wait(4)
  end
end

local function devices()
  while true do
    local keys, pads, mouse = os.read1("keyboard"), os.read("controller"), os.read1("mouse")
    if keys.text ~= "" or keys.pressed.q or mouse.wheel ~= 0 then print("typed", keys.text, keys.q, mouse.wheel) end
    for number, pad in ipairs(pads) do
      gfx.line(300 + 30 * number, 100, 300 + 30 * number + 12 * pad.lx, 100 + 12 * pad.ly + 5 * pad.ry, 0x48B070)
    end
    gfx.circle(mouse.x, mouse.y, 2, 0xFFFFFF, { layer = 7 })
    os.write()
  end
end

return { shapes, canvases, maps, mail, devices }
