-- Walk over the coins. Each thing in the game is a process: a function with a loop and locals of its own.

local collide = require("collide")
local ease = require("ease")

local WIDTH, HEIGHT, MARGIN = 448, 252, 24
local SPEED = 2

local function hero()
  local me = { x = WIDTH / 2, y = HEIGHT / 2, r = 12, sx = 2, layer = 1 }
  while true do
    local pad = os.read1("controller")
    me.x = ease.clamp(me.x + SPEED * pad.dx, me.r, WIDTH - me.r)
    me.y = ease.clamp(me.y + SPEED * pad.dy, me.r, HEIGHT - me.r)
    me.spr = gfx.animate("hero")
    -- This tells the others where the hero is, draws it, and waits for the next frame.
    os.write("hero", me, "gfx", me)
  end
end

local function coin()
  local me = { x = math.random(MARGIN, WIDTH - MARGIN), y = math.random(2 * MARGIN, HEIGHT - MARGIN), r = 8, sx = 2 }
  repeat
    me.spr = gfx.animate("coin")
    os.write("gfx", me)
  until collide.first(me, os.read("hero"))
  os.thread(coin)
  os.exit("point", 1, "sound", "coin")
end

gfx.clear(0x1B2140)
os.thread(hero)
for _ = 1, 8 do os.thread(coin) end

local score = 0
while true do
  score = score + #os.read("point")
  gfx.text("COINS " .. score, 8, 8, 0xFFD04A, { scale = 2, layer = 2 })
  -- A picture of the button is right whichever keys or gamepad the player uses.
  gfx.text("{dpad} Walk", 8, HEIGHT - 16, 0xA8B0C8, { markup = true, layer = 2 })
  os.write()
end
