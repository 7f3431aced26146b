-- The first stage is maps/canyon.tmx: its image layers are the parallax, and its objects say what attacks, and when.

local foes = require("foes")
local style = require("style")
local waves = require("waves")

local SPEED = 1
local TURRET_LEAD = 11 -- a turret starts this far off the screen
local SKYLINE = { "clouds", "peaks", "mesas" }

local function scenery()
  while true do
    local scroll = SPEED * os.frame()
    gfx.draw("sky/dusk", style.WIDTH / 2, style.HEIGHT / 2)
    gfx.map("canyon", -scroll, 0, { layers = SKYLINE })
    gfx.map("canyon", -scroll, 0, { layers = "walls", layer = style.SCENERY_LAYER })
    os.write("scroll", scroll)
  end
end

local function script()
  local objects = map.objects("canyon", "foes")
  table.sort(objects, function(a, b) return a.x < b.x end)
  for _, object in ipairs(objects) do
    os.wait((object.x - style.WIDTH - TURRET_LEAD) // SPEED - os.frame())
    if object.class == "turret" then
      os.thread(foes.turret, object.y, object.name == "ceiling", SPEED)
    else
      os.thread(waves[object.name], object.y)
    end
  end
end

---@type Stage
return {
  name = "AMBER CANYON",
  brief = "Slip through the outpost. Mind the walls.",
  music = "canyon",
  power = 1,
  scenery = scenery,
  script = script,
}
