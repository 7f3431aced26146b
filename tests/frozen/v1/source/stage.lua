-- One screen of processes, each with its own part of the API.

local camera, collide, ease, timer = require("camera"), require("collide"), require("ease"), require("timer")
local known, show = require("known"), require("show")

local function sprites()
  local fire = gfx.new_palette { 0xFF4000, 0xFFA000, 0xFFFF80 }
  local heart = gfx.new_sprite({ ".1.1.", "12321", ".121.", "..1.." }, fire)
  local stars = gfx.batch(function()
    for _ = 1, 20 do gfx.rect(math.random(60), math.random(30), 1, 1, 0xFFFFFF) end
  end)
  show("art", gfx.frames("hero", "fall"), gfx.duration("hero"), gfx.pixel("prism", 7, 7), gfx.palette("night"))
  while true do
    local t = os.clock()
    gfx.draw(gfx.animate("hero", "walk"), 24, 24, 0, 3)
    gfx.draw { spr = gfx.animate("hero", "fall"), x = 64, y = 24, sx = -3, pal = "night" }
    gfx.draw { spr = "prism", x = 112, y = 24, angle = 3 * t, sx = 3.5, sy = 2.25, ox = 1, oy = -2 }
    gfx.draw { spr = "boss", x = 160, y = 24, sx = 2, tint = 0x80FF80, flash = 0x000060, alpha = 0.7 }
    os.post("gfx", { { spr = heart, x = 208, y = 24, sx = 6 }, { spr = gfx.invader(178773, true), x = 250, y = 24 } })
    gfx.draw(stars, 270, 8)
    if os.frame() % 5 == 0 then gfx.cycle(fire, 1, 3) end
    gfx.set_color(gfx.palette("night"), 3, ease.mix(0, 0xFF00FF, t), 0.9)
    os.write()
  end
end

local function shapes_and_text()
  local box = { x = 8 }
  timer.tween(box, { x = 40 }, 40, ease.out_bounce)
  show("text", gfx.measure("Café\nau lait"), gfx.measure("12×3", { font = "digits" }))
  while true do
    gfx.rect(box.x, 52, 30, 20, 0xE04848, { outline = 2 })
    gfx.circle(96, 62, 12, 0x48B070)
    gfx.ellipse(100, 52, 41, 20, 0x4090E0, { alpha = 0.5 })
    gfx.line(150, 52, 190, 52 + os.frame() % 20, 0xF5B335, { thickness = 3 })
    gfx.text("Café\tau\nlait \u{2603}", 200, 52, 0xFFFFFF, { shadow = 0x804000 })
    gfx.text(os.frame() .. "×" .. mem.peek(mem.WORK_RAM) + mem.peek(0x4000), 440, 52, 0xF5B335,
      { font = "digits", scale = 4, align = "right" })
    mem.poke(mem.WORK_RAM + 1, mem.peek(mem.SPRITE_INFO) ~ mem.peek(mem.PALETTES + 5))
    os.write()
  end
end

local function maps()
  for _, name in ipairs { "field", "house/cellar" } do show(name, known(map.info(name)), known(map.objects(name))) end
  show("cells", known(map.tile("field", 0)), map.get("field", "ground", 7, 1))
  show("values", map.value("house/cellar", "intgrid", 3, 0))
  timer.after(20, map.set, "field", "ground", 9, 2, 1, true, false, true)
  timer.after(90, map.reset, "field")
  gfx.camera(3, { cx = 16, cy = 8, scale = 2, angle = 0.3, wrap_x = 40, wrap_y = 24, clip = { 336, 4, 104, 40 } })
  while true do
    gfx.camera(4, { cx = 60, cy = -os.frame(), angle = 0.2, height = 12, horizon = 170, wrap_x = 144, wrap_y = 32,
      clip = { 0, 180, 448, 72 } })
    gfx.map("field", 0, 0, { layer = 1 })
    gfx.map("house/cellar", 0, 0, { layer = 3 })
    gfx.map("field", 0, 0, { layer = 4, layers = { "land", "hidden" } })
    if os.frame() == 10 then show("cameras", gfx.project(3, 1, 2), gfx.unproject(4, 100, 220)) end
    os.write()
  end
end

local function hero()
  local ground, body = collide.map("field", "ground"), { x = 20, y = 0, w = 8, h = 12, layer = 1 }
  local view = camera.new { layers = { 1 }, rate = 0.25 }
  local score = 0
  view:jump(body.x, 0)
  while true do
    local pad = os.read1("controller")
    ground:move(body, 1.5 * pad.dx, 1)
    view:follow(body.x, 0)
    body.spr = gfx.animate("hero", "walk")
    for _, coin in ipairs(os.near("coin", body.x, body.y, 12)) do
      if not coin.spent and collide.overlap(body, coin) then
        coin.spent, score = true, score + coin.worth
        os.post("sound", { "coin", pan = coin.x / 80 - 0.5, pitch = 1 + coin.worth / 100 })
        os.rumble(1, 5, 0.5)
        view:shake(2, 6)
      end
    end
    os.write("gfx", body, "score", score)
  end
end

---@param x number
local function coin(x)
  local self = { x = x, y = 18, r = 3, worth = math.random(99) }
  while not self.spent do
    gfx.circle(self.x, self.y, self.r, 0xF5B335, { layer = 1 })
    os.write("coin", self)
  end
end

local function devices()
  while true do
    local mouse, x = os.read1("mouse"), 8
    for number, pad in ipairs(os.read("controller")) do
      for _, button in ipairs { "up", "down", "left", "right", "a", "b", "x", "y", "l", "r", "start", "select" } do
        gfx.rect(x, 174, 7, 4, pad[button] and 0xFFFFFF or pad.released[button] and 0xE04848 or 0x303030 + number)
        x = x + 9
      end
    end
    gfx.circle(mouse.x, mouse.y, 4, 0xFFFFFF, { outline = not mouse.left and 1 or nil, layer = 7 })
    if mouse.pressed.right or mouse.released.middle then show("mouse", os.frame(), mouse.x, mouse.y) end
    os.write()
  end
end

local function sound()
  local _ <close> = setmetatable({}, { __close = function() show("killed", os.pid(), os.frame()) end })
  snd.music("tune", { fade = 10 })
  local hum = snd.play("coin", { loop = true, volume = 0.3, pan = -1 })
  snd.set(hum, { pitch = 0.5, pan = 1, fade = 20 })
  os.wait(20)
  snd.pause(hum)
  os.wait(5)
  snd.resume(hum)
  snd.stop(hum, 10)
  show("sound", snd.playing(hum), snd.duration("tune"))
  os.wait(999)
end

return function()
  gfx.clear(0x10142B)
  gfx.layer(5)
  for _, process in ipairs { sprites, shapes_and_text, maps, hero, devices } do os.thread(process) end
  for x = 40, 120, 20 do os.thread(coin, x) end
  timer.after(80, os.kill, os.thread(sound))
end
