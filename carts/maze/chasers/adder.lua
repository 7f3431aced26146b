-- The adder patrols the food that is left, so it is most in the way at the end. Its whole length is dangerous.

local ease = require("ease")
local style = require("style")

local SPEED = 1.25
local COILS, COIL_GAP = 9, 5
local WIGGLE, WAVELENGTH = 1.5, 36
local OUTLINE_SCALE = 1.3

local adder = { name = "adder", habit = "guards\nthe berries" }

---@class Adder: Chaser
---@field goal Room?
---@field trail { x: number, y: number, room: Room }[] where its head has been, a pixel apart, the latest first

---@param self Adder
---@return Direction
local function patrol(self)
  local left = os.read("left")
  if #left > 0 and (not self.goal or self.goal == self.room) then
    self.goal = left[math.random(#left)].room
  end
  return self:toward(self.goal or self.burrow)
end

--- Draws a body along a trail, and then the head.
---@param look table for gfx.draw
---@param trail { x: number, y: number }[]
---@param direction Direction
function adder.draw_along(look, trail, direction)
  local sizes, thickest = gfx.frames("adder", "coils")
  local body = {}
  for coil = math.min(COILS, #trail // COIL_GAP), 1, -1 do
    local place, size = trail[coil * COIL_GAP], math.max(coil + sizes - COILS - 1, 0)
    local sway = WIGGLE * math.sin((place.x + place.y) * 2 * math.pi / WAVELENGTH)
    local spr = gfx.sprite("adder", thickest + size)
    local x, y = place.x + sway, place.y - sway
    -- All of the outlines go under all of the coils, so that they join up as one body.
    gfx.draw({ spr = spr, x = x, y = y, sx = OUTLINE_SCALE, tint = style.INK })
    body[#body + 1] = { spr = spr, x = x, y = y, tint = look.tint, flash = look.flash }
  end
  gfx.draw(body)
  look.sx, look.angle = 1, math.atan(direction.dy, direction.dx)
  gfx.draw(look)
end

---@param look table
---@param self Adder
function adder.draw(look, self)
  local trail = self.trail
  while trail[1].x ~= self.x or trail[1].y ~= self.y do
    local x, y = ease.approach(trail[1].x, self.x, 1), ease.approach(trail[1].y, self.y, 1)
    table.insert(trail, 1, { x = x, y = y, room = self.room })
    trail[COILS * COIL_GAP + 1] = nil
  end
  -- The tip of the tail is harmless.
  for index = 2 * COIL_GAP, #trail - COIL_GAP, 2 * COIL_GAP do
    self:threaten(trail[index].x, trail[index].y, trail[index].room)
  end
  adder.draw_along(look, trail, self.direction)
end

---@param self Adder
function adder.hunt(self)
  self.trail = { { x = self.x, y = self.y, room = self.room } }
  while true do
    self:walk(SPEED, patrol)
  end
end

return adder
