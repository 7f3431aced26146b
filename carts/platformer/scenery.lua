-- What is behind and before the ground: four pictures that scroll at different rates, and drifting weather.

local camera = require("camera")
local style = require("style")
local themes = require("themes")

local PARALLAX = { [1] = 0.1, [2] = 0.25, [3] = 0.5, [style.WEATHER_LAYER] = 1.2 }
local MOTES, SWAY, SWAY_RATE = 16, 6, 0.03
local CAMERA_RATE, CAMERA_SLACK = 0.1, 10

local scenery = { PICTURES = { "sky", "far", "middle", "near" } } -- for layers 0 to 3

---@param name string
local function run(name)
  local pictures, weather = {}, themes[name].weather
  for i, picture in ipairs(scenery.PICTURES) do
    pictures[i] = { spr = gfx.sprite(name .. "/" .. picture), x = style.MIDDLE, y = style.HEIGHT / 2, layer = i - 1 }
  end
  local motes = gfx.batch(function()
    local spr = gfx.sprite(weather.spr, weather.frame)
    for i = 1, MOTES do
      gfx.draw({ spr = spr, x = i * style.WIDTH / MOTES, y = math.random(style.HEIGHT), tint = weather.tint })
    end
  end)
  gfx.layer(style.WEATHER_LAYER)
  while true do
    local frame = os.frame()
    gfx.draw(pictures)
    gfx.draw(motes, frame * weather.dx + SWAY * math.sin(frame * SWAY_RATE), frame * weather.dy)
    os.write()
  end
end

--- Starts a theme's scenery in this world.
---@param name string
---@param width number of the place, in pixels
---@return table camera
function scenery.start(name, width)
  for layer in pairs(PARALLAX) do
    gfx.camera(layer, { wrap_x = style.WIDTH, wrap_y = layer == style.WEATHER_LAYER and style.HEIGHT or 0 })
  end
  gfx.layer(style.GROUND_LAYER)
  os.thread(run, name)
  return camera.new({
    layers = { style.GROUND_LAYER, style.HERO_LAYER },
    parallax = PARALLAX,
    bounds = { 0, 0, width, style.HEIGHT },
    rate = CAMERA_RATE,
    slack_x = CAMERA_SLACK,
  })
end

return scenery
