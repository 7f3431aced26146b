-- The second stage, in mode 7. The sea is one picture on a floor that wraps, and the mist is another on a ceiling.

local ease = require("ease")
local foes = require("foes")
local style = require("style")
local waves = require("waves")

local SPEED = 3.5
local HORIZON = 122
local SEA_SIZE = gfx.size("sky/sea")
local MIST_WIDTH, MIST_DEPTH = gfx.size("sky/mist")
local _, SKY_HEIGHT = gfx.size("sky/aurora")
local _, SPIRE_HEIGHT = gfx.size("sky/spire")
local MIST_ALTITUDE = 150
local HAZE, HAZE_ROWS = 0x1F7A86, 30
local SPIRES, SPIRE_SPAN, NEAREST_SPIRE, FARTHEST_SPIRE = 46, 4096, 190, 1300
local SPIRE_SCALE, FADE_SCALE = 0.8, 0.2

--- Spires stand on the floor by being drawn on a flat layer, where the floor's camera projects them.
---@param spires Point[] from far to near
---@param eye_x number
local function draw_spires(spires, eye_x)
  for _, spire in ipairs(spires) do
    local ahead = (spire.x - eye_x) % SPIRE_SPAN - SPIRE_SPAN / 4
    local x, y, scale = gfx.project(style.FLOOR_LAYER, eye_x + ahead, spire.y)
    if x then
      local alpha, sx = ease.smooth(2 * scale / FADE_SCALE - 1), scale * SPIRE_SCALE
      local look = { spr = "sky/spire", x = x, y = y, oy = SPIRE_HEIGHT / 2, sx = sx, alpha = alpha }
      gfx.draw(look)
      look.sy, look.alpha = -0.6 * sx, 0.3 * alpha -- its reflection
      gfx.draw(look)
    end
  end
end

--- Hides the far water, whose pixels are too small to keep still.
local function draw_haze()
  for row = -HAZE_ROWS, HAZE_ROWS do
    gfx.rect(0, HORIZON + row, style.WIDTH, 1, HAZE, { alpha = 1.3 * (1 - math.abs(row) / HAZE_ROWS) ^ 1.5 })
  end
end

local function scenery()
  gfx.layer(style.SCENERY_LAYER)
  local spires = {}
  for i = 1, SPIRES do
    spires[i] = { x = math.random(SPIRE_SPAN), y = -ease.lerp(FARTHEST_SPIRE, NEAREST_SPIRE, i / SPIRES) }
  end
  while true do
    local time, x = os.clock(), SPEED * os.frame()
    -- The camera flies east, while it climbs, dives, and turns between north and north-east.
    local angle, height = 0.4 + 0.4 * math.cos(time / 3), 60 + 20 * math.sin(time / 2)
    local view = { cx = x, cy = 0, angle = angle, horizon = HORIZON }
    view.height, view.wrap_x, view.wrap_y = height, SEA_SIZE, SEA_SIZE
    gfx.camera(style.FLOOR_LAYER, view)
    view.height, view.wrap_x, view.wrap_y = height - MIST_ALTITUDE, MIST_WIDTH, MIST_DEPTH
    gfx.camera(style.CEILING_LAYER, view)

    gfx.draw { spr = "sky/aurora", x = style.WIDTH / 2, y = SKY_HEIGHT / 2, layer = style.SKY_LAYER }
    gfx.draw { spr = "sky/sea", x = 0, y = 0, layer = style.FLOOR_LAYER }
    gfx.draw { spr = "sky/mist", x = 0, y = 0, alpha = 0.35, layer = style.CEILING_LAYER }
    draw_haze()
    draw_spires(spires, x)
    os.write()
  end
end

--- Raiders come over the horizon and form a ring.
---@param y number
local function raid(y)
  for i = 1, 12 do
    local angle = 2 * math.pi * i / 12
    os.thread(foes.raider, 370 + 50 * math.cos(angle), y + 60 * math.sin(angle), HORIZON)
    os.wait(5)
  end
end

--- Each wave, its height, and the frames until the next.
---@type [fun(y: number), number, integer][]
local PLAN = {
  { raid, 126, 130 },
  { waves.pod, 90, 30 },
  { waves.snake, 60, 20 },
  { waves.snake, 190, 150 },
  { raid, 90, 80 },
  { raid, 170, 110 },
  { waves.mantas, 70, 60 },
  { waves.mantas, 190, 150 },
  { waves.supply, 170, 20 },
  { waves.pincer, 70, 50 },
  { waves.pincer, 190, 70 },
  { raid, 126, 60 },
  { waves.snake, 126, 140 },
  { waves.pod, 150, 60 },
  { waves.cruiser, 74, 130 },
  { waves.cruiser, 190, 240 },
  { raid, 126, 130 },
}

local function script()
  os.wait(90)
  for _, step in ipairs(PLAN) do
    local wave, y, frames = step[1], step[2], step[3]
    os.thread(wave, y)
    os.wait(frames)
  end
end

---@type Stage
return {
  name = "GLASS SEA",
  brief = "Raiders on the horizon. Two cruisers follow.",
  music = "sea",
  power = 2,
  scenery = scenery,
  script = script,
}
