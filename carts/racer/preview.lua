-- A level in miniature, for the level menu: its track over its sky.

local minimap = require("minimap")
local Track = require("track")

local last_code, draw_map

---@param level Level
---@param left number
---@param top number
---@param width number
---@param height number
return function(level, left, top, width, height)
  local code, sky = series.encode(level), level.theme .. "/sky"
  if code ~= last_code then
    last_code, draw_map = code, minimap.new(Track.new(level), height // 2 - 4)
  end
  local sky_width, sky_height = gfx.size(sky)
  local x, y = left + width / 2, top + height / 2
  gfx.draw(gfx.part(sky, (sky_width - width) // 2, sky_height - height, width, height), x, y)
  draw_map(x, y, {})
end
