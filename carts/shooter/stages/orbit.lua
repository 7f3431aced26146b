-- The last stage: a belt of rocks, and then the Warden.

local foes = require("foes")
local hud = require("hud")
local style = require("style")
local warden = require("warden")
local waves = require("waves")

local TRUSSES = {
  { y = 70, speed = 0.3, scale = 0.5, tint = 0xA090C0 },
  { y = 206, speed = 0.9, scale = 1, tint = 0xFFFFFF },
}
local TRUSS_WIDTH = gfx.size("sky/truss")
local STARS, FASTEST_STAR = 60, 7
local BELT_STEPS, BELT_PACE = 24, 15

local function star()
  local x, y, speed = math.random(style.WIDTH), math.random(style.HEIGHT), FASTEST_STAR * math.random() ^ 2 + 0.5
  local options = { alpha = 0.2 + 0.3 * speed / FASTEST_STAR }
  while true do
    x = (x - speed) % style.WIDTH
    gfx.rect(x, y, 2 * speed, 1, style.MIST, options)
    os.write()
  end
end

local function scenery()
  for _ = 1, STARS do
    os.thread(star)
  end
  while true do
    gfx.draw("sky/nebula", style.WIDTH / 2, style.HEIGHT / 2)
    for _, truss in ipairs(TRUSSES) do
      local width = TRUSS_WIDTH * truss.scale
      for x = -(os.frame() * truss.speed % width), style.WIDTH + width / 2, width do
        gfx.draw { spr = "sky/truss", x = x, y = truss.y, sx = truss.scale, tint = truss.tint }
      end
    end
    os.write()
  end
end

local function script()
  os.wait(40)
  os.thread(waves.pod, 120)
  for step = 1, BELT_STEPS do
    os.thread(step % 4 == 0 and foes.boulder or foes.rock, math.random(30, style.HEIGHT - 20))
    os.wait(BELT_PACE)
  end
  os.wait(60)
  snd.play("alarm")
  hud.announce("WARNING", "The Warden is awake.", style.RED)
  warden()
end

---@type Stage
return {
  name = "HIGH ORBIT",
  brief = "Break the belt, and end the blockade.",
  music = "warden",
  power = 3,
  scenery = scenery,
  script = script,
}
