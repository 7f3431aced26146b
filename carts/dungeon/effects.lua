-- Shows the cells that are in danger, and starts a process for each "effect": a name, a place and one more value.

local ease = require("ease")
local Layout = require("layout")
local particles = require("particles")
local style = require("style")
local timer = require("timer")

--- It lies under the light, so it shows only where the light falls.
local DUST = {
  radius = 150,
  life = { 90, 180 },
  speed = { 0.05, 0.2 },
  gravity = -0.001,
  alpha = { 0.9, 0 },
  layer = style.THING_LAYER,
  z = Layout.ROWS * style.TILE,
}

---@type table<string, fun(x: number, y: number, value: any, camera: table)>
local EFFECTS = {}

function EFFECTS.slash(x, y, angle, camera)
  camera:shake(1, 4)
  particles.burst(x, y - 4, 6, { life = 10, speed = { 1, 3 }, size = { 2, 1 } })
  for _, frame in timer.over(9) do
    gfx.draw(gfx.sprite("slash", (frame + 2) // 3), x, y - 4, angle)
  end
end

function EFFECTS.blast(x, y, color)
  local puff = { life = { 10, 20 }, radius = 8, speed = 0.4, gravity = -0.04, size = { 7, 1 }, round = true }
  puff.colors = { style.WHITE, color, color }
  particles.burst(x, y, 5, puff)
end

function EFFECTS.shatter(x, y, color)
  local bits = { life = { 14, 28 }, speed = { 0.6, 2.2 }, gravity = 0.1, drag = 0.04, size = { 4, 1 } }
  bits.colors = { style.WHITE, color, color, color }
  particles.burst(x, y - 4, 18, bits)
end

function EFFECTS.sparkle(x, y, color)
  local sparks = { life = { 16, 36 }, radius = 9, speed = 0.4, gravity = -0.04, size = { 3, 1 }, blend = "add" }
  sparks.colors = { style.WHITE, color, color }
  particles.burst(x, y - 4, 14, sparks)
end

function EFFECTS.explosion(x, y, color, camera)
  camera:shake(5, 24)
  local fire = { life = { 20, 40 }, speed = { 1, 5 }, drag = 0.06, size = { 10, 1 }, round = true, blend = "add" }
  fire.colors = { style.WHITE, color, color, 0x402030 }
  particles.burst(x, y, 60, fire)
  for t in timer.over(20, ease.out_quad) do
    gfx.circle(x, y, 80 * t, color, { outline = 3, alpha = 1 - t })
  end
end

function EFFECTS.wound(x, y, hearts, camera)
  camera:shake(3, 12)
  os.rumble(1, 8)
  for t in timer.over(32, ease.out_quad) do
    style.text(("-%d"):format(hearts), x - 7, y - 30 - 12 * t, style.WHITE)
    gfx.draw("heart", x + 6, y - 26 - 12 * t)
  end
end

function EFFECTS.alarm(x, y)
  for t in timer.over(20, ease.out_back) do
    style.text("!", x, y - 28 - 8 * t, style.GOLD, { scale = 2 })
  end
end

function EFFECTS.prize(x, y, item)
  for t in timer.over(45, ease.out_quad) do
    style.glow(x, y - 20 - 14 * t, 24, 0x806830)
    gfx.draw("icon/" .. item, x, y - 20 - 14 * t)
  end
end

--- The hero hides most of a cell, so there the mark is larger.
---@param cell Place
---@param has_hero boolean
local function draw_danger(cell, has_hero)
  local x, y = style.center(cell)
  local pulse = math.sin(os.frame() / 5)
  gfx.rect(x - 11, y - 11, 22, 22, 0xFF1828, { alpha = 0.6 + 0.1 * pulse, layer = style.GROUND_LAYER })
  if has_hero then
    local half = pulse > 0 and 14 or 13
    style.glow(x, y, 30, 0x900810)
    gfx.rect(x - half - 1, y - half - 1, 2 * half + 2, 2 * half + 2, style.INK, { outline = 4, alpha = 0.6 })
    gfx.rect(x - half, y - half, 2 * half, 2 * half, style.RED, { outline = 2 })
  else
    gfx.draw({ spr = "frame", x = x, y = y, tint = 0xFF9080 })
  end
end

--- The process.
---@param board Board
---@param camera table
return function(board, camera)
  gfx.layer(style.GLOW_LAYER)
  particles.stream(camera, 0.2, DUST)
  while true do
    for _, effect in ipairs(os.read("effect")) do
      local x, y = style.center(effect[2])
      os.thread(EFFECTS[effect[1]], x, y, effect[3], camera)
    end
    for index in pairs(board:dangers()) do
      local cell = { column = index % Layout.COLUMNS, row = index // Layout.COLUMNS }
      draw_danger(cell, Layout.distance(cell, board.run.hero) == 0)
    end
    os.wait(1)
  end
end
