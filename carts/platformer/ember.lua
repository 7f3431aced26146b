-- An ember, as a process: it waits to be picked up.

local collide = require("collide")
local effects = require("effects")

local POINTS, SIZE = 10, 14
local RIPPLE = 1 / 200 -- seconds of animation for each pixel, so that a glint runs along a row

---@param place Point
---@param doze fun(x: number)
return function(place, doze)
  local self = { x = place.x, y = place.y, w = SIZE, h = SIZE }
  repeat
    doze(self.x)
    gfx.draw(gfx.animate("ember", os.clock() + self.x * RIPPLE), self.x, self.y)
    os.write()
    local hero = os.read1("hero")
  until hero and collide.overlap(self, hero)
  effects.burst("spark", self, 5)
  os.exit("points", POINTS, "ember", true, "sound", "ember")
end
