-- The left stick flies and the right one fires. A shot sends its damage to the mailbox of the drone that it hits.

local collide, ease, vector = require("collide"), require("ease"), require("vector")

local WIDTH, HEIGHT = 448, 252

local function shot(from, direction)
  local me = { x = from.x, y = from.y, r = 2 }
  for _ = 1, 80 do
    me.x, me.y = me.x + 6 * direction.x, me.y + 6 * direction.y
    local target = collide.first(me, os.near("drone", me.x, me.y, 12))
    if target then return os.send(target.pid, 1) end
    gfx.line(me.x, me.y, me.x - 6 * direction.x, me.y - 6 * direction.y, 0xFFD04A, { thickness = 2 })
    os.write()
  end
end

local function ship()
  local me, aim, reload = { x = WIDTH / 2, y = HEIGHT / 2, r = 6 }, vector(0, -1), 0
  repeat
    local pad = os.read1("controller")
    local move, fire = vector(pad.lx, pad.ly):limited(1), vector(pad.rx, pad.ry)
    me.x, me.y = ease.clamp(me.x + 2.5 * move.x, 6, WIDTH - 6), ease.clamp(me.y + 2.5 * move.y, 6, HEIGHT - 6)
    reload = reload - 1
    if fire:length() > 0 then aim = fire:normalized() end
    if fire:length() > 0 and reload <= 0 then
      reload = 7
      os.thread(shot, me, aim)
      snd.play("shot", { volume = 0.3 })
    end
    gfx.line(me.x, me.y, me.x + 11 * aim.x, me.y + 11 * aim.y, 0xFFFFFF, { thickness = 3 })
    gfx.circle(me.x, me.y, me.r, 0x4AC8FF)
    os.write("ship", me)
  until collide.first(me, os.read("drone"))
  os.exit("done", true, "sound", "hit")
end

local function drone(speed)
  local start = vector(WIDTH / 2, HEIGHT / 2) + vector.polar(math.random() * 2 * math.pi, 270)
  local me, health = { x = start.x, y = start.y, r = 7, sx = 3, tint = 0xF0605D, pid = os.pid() }, 2
  me.spr = gfx.invader(math.random(0, 32767) | 0x54)
  while health > 0 do
    local target = os.read1("ship", me)
    local step = vector(target.x - me.x, target.y - me.y):limited(speed)
    local hits = #os.receive()
    me.x, me.y, me.flash, health = me.x + step.x, me.y + step.y, hits > 0 and 0xFFFFFF or 0, health - hits
    os.write("drone", me, "gfx", me)
  end
  os.post("point", 1, "sound", { "hit", volume = 0.4 })
  for radius = 4, 20, 2 do
    gfx.circle(me.x, me.y, radius, 0xF0605D, { outline = 2, alpha = 1 - radius / 22 })
    os.write()
  end
end

local score = 0

local function round()
  score = 0
  os.thread(ship)
  while true do
    if os.frame() % math.max(12, 50 - score) == 0 then os.thread(drone, 0.7 + score / 100) end
    score = score + #os.read("point")
    gfx.text(score, 8, 8, 0xFFFFFF, { scale = 2 })
    gfx.text("The left stick flies, and the right stick fires", 8, 238, 0xA9BCDC)
    os.write()
  end
end

gfx.clear(0x10142B)
while true do
  os.run(round)
  os.run(function()
    repeat
      gfx.backdrop { tint = 0x808080 }
      gfx.text("{start} plays again", WIDTH / 2, 110, 0xFFFFFF, { align = "center", scale = 2, markup = true })
      os.write()
    until os.read1("controller").pressed.start
  end)
end
