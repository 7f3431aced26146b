-- The shape of a car, in metres from the road under its middle: x to its right, y up and z ahead.
-- art/car.png shows a car from above, the side, behind and in front, and a face takes its part of one of those.

local View = require("view")

local LENGTH, WIDTH, HEIGHT = 4.4, 2.1, 1.45
local WHEEL, TYRE, AXLE, WHEEL_SIDES = 0.4, 0.42, 1.35, 8
local WHEEL_RANGE = 45 -- further off, the wheels that are painted on its sides will do
local FADE_DEPTH = 4.5 -- a car that is nearer fades, so that it does not hide the player's
local LEAN = 0.05
local TOP, SIDE, END = View.SHADES, View.SHADES - 3, View.SHADES - 1

local shape, points = {}, {} -- the points as designed, and where they are for the car being drawn
local treads, body, hubs, cabin, wing = {}, {}, {}, {}, {}

---@return Point
local function point(x, y, z)
  local p = View.point(x, y, z)
  shape[#shape + 1], points[#points + 1] = { x, y, z }, p
  return p
end

local function from_above(p) return 16 + 31 * p.x / WIDTH, 32 - 63 * p.z / LENGTH end
local function from_side(p) return 64 + 63 * p.z / LENGTH, 23.9 - 23.8 * p.y / HEIGHT end
local function from_behind(p) return 48 + 31 * p.x / WIDTH, 47.9 - 23.8 * p.y / HEIGHT end
local function from_ahead(p) return 80 + 31 * p.x / WIDTH, 47.9 - 23.8 * p.y / HEIGHT end

---@param part table[]
---@param face table its points, which become a Face with a `shade`
---@param shade integer
---@param mapping (fun(p: Point): number, number)|number[] or a rectangle of the picture: left, top, right and bottom
local function add(part, face, shade, mapping)
  if type(mapping) == "table" then
    local left, top, right, bottom = table.unpack(mapping)
    face.uv = { left, bottom, left, top, right, top, right, bottom }
  else
    face.uv = {}
    for i, p in ipairs(face) do
      face.uv[2 * i - 1], face.uv[2 * i] = mapping(p)
    end
  end
  part[#part + 1], face.shade = face, shade
end

--- Puts a skin over some ribs, from back to front. Each has its z, and the y and half width of its bottom and top.
---@param part table[]
---@param ribs number[][]
---@return Point[] first
---@return Point[] last
local function loft(part, ribs)
  local rings = {}
  for i, rib in ipairs(ribs) do
    local z, low, wide, high, narrow = table.unpack(rib)
    rings[i] = { point(-wide, low, z), point(-narrow, high, z), point(narrow, high, z), point(wide, low, z) }
    local a, b = rings[i - 1], rings[i]
    for k = 1, a and 3 or 0 do
      add(part, { a[k], b[k], b[k + 1], a[k + 1] }, k == 2 and TOP or SIDE, k == 2 and from_above or from_side)
    end
  end
  return rings[1], rings[#rings]
end

local tail, nose = loft(body, {
  { -2.2, 0.24, 1, 0.84, 0.92 }, { -1.2, 0.18, 1.05, 0.88, 0.96 }, { 1, 0.18, 1.05, 0.82, 0.94 },
  { 2.2, 0.18, 0.95, 0.56, 0.8 },
})
add(body, tail, END, from_behind)
add(body, { nose[4], nose[3], nose[2], nose[1] }, END, from_ahead)
loft(cabin, {
  { -1.45, 0.87, 0.84, 0.88, 0.8 }, { -0.55, 0.86, 0.86, 1.42, 0.64 }, { 0.2, 0.84, 0.86, 1.42, 0.64 },
  { 1, 0.82, 0.84, 0.83, 0.8 },
})
local left, right = point(-1.05, 1.2, -2.2), point(1.05, 1.2, -2.2)
add(wing, { point(-1.05, 0.84, -2), left, right, point(1.05, 0.84, -2), is_two_sided = true }, END, { 64, 56, 96, 64 })
add(wing, { left, point(-1.05, 1.16, -1.75), point(1.05, 1.16, -1.75), right }, TOP, { 64, 48, 96, 56 })

local BODY_POINTS = #points
for wheel = 0, 3 do
  local side, z = wheel % 2 * 2 - 1, (wheel // 2 * 2 - 1) * AXLE
  local outer, rim = side * (WIDTH / 2 + 0.16), {}
  local x = math.min(outer, outer - side * TYRE)
  for k = 1, WHEEL_SIDES do
    local angle = 2 * math.pi * k / WHEEL_SIDES
    local y, along = WHEEL * (1 + math.sin(angle)), z - WHEEL * math.cos(angle)
    rim[k] = { point(x, y, along), point(x + TYRE, y, along) }
  end
  for k, a in ipairs(rim) do
    local b = rim[k % WHEEL_SIDES + 1]
    add(treads, { a[1], b[1], b[2], a[2] }, TOP, { 48.5, 48.5, 63.5, 63.5 })
  end
  local from, to = z - side * WHEEL, z + side * WHEEL
  local hub = { point(outer, 0, from), point(outer, 2 * WHEEL, from), point(outer, 2 * WHEEL, to), point(outer, 0, to) }
  add(hubs, hub, TOP, { 32, 48, 48, 64 })
end
local body_points = table.move(points, 1, BODY_POINTS, 1, {})

local SHADOW = { { -1.25, -2.2 }, { -1.25, 2.2 }, { 1.25, 2.2 }, { 1.25, -2.2 } }
local shadow = { uv = { 0, 0, 0, 1, 1, 1, 1, 0 } }
for i = 1, 4 do
  shadow[i] = View.point(0, 0, 0)
end

-- The eye is always above a car, so these orders draw what is behind first.
local FROM_BEHIND, FROM_AHEAD = { treads, body, hubs, cabin, wing }, { treads, body, hubs, wing, cabin }

--- What it takes to draw a car.
---@class Pose
---@field x number
---@field y number
---@field z number
---@field heading number
---@field slope number
---@field steer number
---@field livery integer
---@field alpha number?

---@param view View
---@param car Pose
return function(view, car)
  local depth = view:sees(car, LENGTH / 2)
  if not depth or depth < FADE_DEPTH / 2 then
    return
  end
  local sin, cos, has_wheels = math.sin(car.heading), math.cos(car.heading), depth < WHEEL_RANGE
  local placed = has_wheels and points or body_points
  for i, p in ipairs(placed) do
    local design = shape[i]
    local x, z = design[1], design[3]
    local lean = i <= BODY_POINTS and x * LEAN * car.steer or 0
    p.x, p.y, p.z = car.x + x * cos + z * sin, car.y + design[2] + z * car.slope + lean, car.z - x * sin + z * cos
  end
  for i, p in ipairs(shadow) do
    local x, z = SHADOW[i][1], SHADOW[i][2]
    p.x, p.y, p.z = car.x + x * cos + z * sin, car.y + z * car.slope, car.z - x * sin + z * cos
  end
  view:project(placed)
  view:project(shadow)

  local haze, spr = view:haze(depth), gfx.sprite("car", car.livery)
  local alpha = (car.alpha or 1) * math.min(1, 2 * depth / FADE_DEPTH - 1)
  view:draw_face(shadow, "check", 0, haze.flash, -depth - 1, 0.35 * alpha)
  for _, part in ipairs(math.cos(car.heading - view.yaw) > 0 and FROM_BEHIND or FROM_AHEAD) do
    if has_wheels or part ~= treads and part ~= hubs then
      for _, face in ipairs(part) do
        view:draw_face(face, spr, haze.tints[face.shade], haze.flash, -depth, alpha)
      end
    end
  end
end
