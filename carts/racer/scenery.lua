-- A track as something to look at: the sky, the ground, and a slice of road and hills for each node.

local ease = require("ease")
local style = require("style")
local themes = require("themes")
local Track = require("track")
local View = require("view")

---@class Slice
---@field x number
---@field z number
---@field points Point[] a line across the landscape, from left to right, and then the rails
---@field faces table[] the faces between it and the next, each with its `frames` and `shade`
---@field rails Face[]
---@field decal table? a face that lies on the road, with its `name`

---@class Scenery
---@field theme Theme
---@field sky string
---@field ground integer[]
---@field rail string
---@field slices Slice[]
---@field props Billboard[]
---@field gantry Face
local Scenery = {}
Scenery.__index = Scenery

local VERGE, RIDGE, SHORE = 16, 24, 40 -- offsets from the middle of the road
local RAIL_HEIGHT, GANTRY_HEIGHT = 1.1, 8
local SHARP, BLURRED, RAIL_RANGE = 36, 100, 150 -- depths at which there is less detail
local CAR_ROOM = 3 -- the road is sorted as if it were so much further off, so that it never covers a car on it
local SUN = { x = -0.55, y = 0.7, z = 0.45 }
local GROUND_TEXELS, GROUND_STEP, GROUND_RANGE = 2.5, 1.22, 9000
local TREE, SHRUB, LANDMARK, DISTANT = 1, 2, 3, 4 -- the frames of a theme's props
local PROP_HEIGHT, SIGN_HEIGHT, SIGN_BEND = 128, 40, 0.018

--- A number from 0 to 1 that looks random, but is the same whenever a track is built.
---@param n number
---@return number
local function noise(n)
  return math.sin(n * 12.9898) * 43758.5453 % 1
end

---@param name string
---@return integer[]
local function frames_of(name)
  return { gfx.sprite(name, 1), gfx.sprite(name, 2), gfx.sprite(name, 3) }
end

---@param depth number
---@return integer frame
local function detail(depth)
  return depth < SHARP and 1 or depth < BLURRED and 2 or 3
end

--- How squarely a face meets the sun, from 1 to `View.SHADES`.
---@param face Face
---@return integer
local function shade_of(face)
  local a, b, c, d = table.unpack(face)
  local ux, uy, uz, vx, vy, vz = c.x - a.x, c.y - a.y, c.z - a.z, d.x - b.x, d.y - b.y, d.z - b.z
  local x, y, z = uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx
  local light = (x * SUN.x + y * SUN.y + z * SUN.z) / math.sqrt(x * x + y * y + z * z + 1e-9)
  return ease.clamp(math.ceil(View.SHADES * light / 0.8), 1, View.SHADES)
end

---@param node Node
---@param offset number
---@param y number
---@return Point
local function beside(node, offset, y)
  return View.point(node.x + offset * math.cos(node.heading), y, node.z - offset * math.sin(node.heading))
end

--- The verge, the ridge and the shore on one side of a node.
---@param track Track
---@param i integer
---@param side integer -1 for the left
---@return Point, Point, Point
local function bank(track, i, side)
  local nodes, tightest = track.nodes, 0
  for j = i - 3, i + 3 do
    tightest = math.max(tightest, side * nodes[(j - 1) % #nodes + 1].bend)
  end
  -- There is less room inside a bend, and a hill there would hide the road ahead.
  local node, room = nodes[i], ease.clamp((1 / tightest - VERGE) / (SHORE - VERGE), 0.1, 1)
  local wave = math.sin(2 * math.pi * i / #nodes * (4 + side) + track.length) + 0.5 * noise(i * side) - 0.3
  local hill = wave > 0 and wave * themes[track.level.theme].hills * room ^ 2 or wave * node.y * 0.4
  local ridge = VERGE + (RIDGE - VERGE + 2 * noise(i + side)) * room
  local shore = VERGE + (SHORE - VERGE + 4 * noise(i - side)) * room
  return beside(node, side * VERGE, node.y), beside(node, side * ridge, node.y + hill), beside(node, side * shore, 0)
end

---@param track Track
---@param i integer
---@return Slice
local function new_slice(track, i)
  local node, points = track.nodes[i], {}
  points[3], points[2], points[1] = bank(track, i, -1)
  points[4], points[5], points[6] = bank(track, i, 1)
  for side = -1, 1, 2 do
    points[#points + 1] = beside(node, side * Track.RAIL, node.y)
    points[#points + 1] = beside(node, side * Track.RAIL, node.y + RAIL_HEIGHT)
  end
  return { x = node.x, z = node.z, points = points, faces = {}, rails = {} }
end

--- Stretches faces between each slice and the next.
---@param slices Slice[]
---@param name string the theme's
local function join(slices, name)
  local road, banks = frames_of(name .. "/road"), frames_of(name .. "/bank")
  local columns = { { 127.5, 56 }, { 56, 0.5 }, { 0.5, 255.5 }, { 0.5, 56 }, { 56, 127.5 } }
  local rail_uv = { 0, 9.9, 0, 0.1, 48, 0.1, 48, 9.9 }
  for i, slice in ipairs(slices) do
    local near, far, v = slice.points, slices[i % #slices + 1].points, i % 2 * 48
    for _, k in ipairs({ 1, 5, 2, 4, 3 }) do
      local left, right = table.unpack(columns[k])
      local face = { near[k], far[k], far[k + 1], near[k + 1], uv = { left, v, left, v + 48, right, v + 48, right, v } }
      face.frames, face.shade = k == 3 and road or banks, k == 3 and View.SHADES or shade_of(face)
      table.insert(slice.faces, face)
    end
    for k = 7, 9, 2 do
      table.insert(slice.rails, { near[k], near[k + 1], far[k + 1], far[k], uv = rail_uv, is_two_sided = true })
    end
  end
end

--- A picture on the road, from one node toward the next, with so many texels each way.
---@param track Track
---@param distance number
---@param offset number
---@param spec { name: string, half_width: number, length: number, u: number, v: number }
---@return table
local function new_decal(track, distance, offset, spec)
  local function corner(along, side)
    return View.point(track:place(distance + along, offset + side * spec.half_width))
  end
  local uv = { 0, spec.v, 0, 0, spec.u, 0, spec.u, spec.v }
  return { corner(0, -1), corner(spec.length, -1), corner(spec.length, 1), corner(0, 1), uv = uv, name = spec.name }
end

---@param track Track
---@param slices Slice[]
---@return Billboard[]
local function plant(track, slices)
  local props, name = {}, track.level.theme
  local function add(spr, foot, size, texels)
    local height = math.abs(size) * texels
    props[#props + 1] = { spr = spr, x = foot.x, y = foot.y + height / 2, z = foot.z, size = size, radius = height / 2 }
  end
  local function add_prop(frame, foot, size)
    add(gfx.sprite(name .. "/props", frame), foot, size, PROP_HEIGHT)
  end
  for i, node in ipairs(track.nodes) do
    local luck, side = noise(i + track.length), noise(3 * i) < 0.5 and -1 or 1
    if math.abs(node.bend) > SIGN_BEND then
      local turn = node.bend > 0 and 1 or -1
      add("sign", beside(node, -turn * (Track.RAIL + 1), node.y), turn * 0.085, SIGN_HEIGHT)
    elseif luck < 0.85 then
      add_prop(luck < 0.55 and TREE or SHRUB, beside(node, side * (VERGE - 1 - 2 * luck), node.y), 0.1 - 0.03 * luck)
    end
    local ridge = slices[i].points[side < 0 and 5 or 2]
    if i % 37 == 12 then
      add_prop(LANDMARK, ridge, 0.19)
    elseif luck > 0.5 and ridge.y > node.y then
      add_prop(TREE, ridge, 0.08)
    elseif i % 9 == 0 then
      local outward = track.level.is_clockwise and -1 or 1
      add_prop(DISTANT, beside(node, outward * (70 + 90 * luck), themes[name].flight * (1 + luck)), 0.18)
    end
  end
  return props
end

---@param track Track
---@return Scenery
function Scenery.new(track)
  local name, start, slices = track.level.theme, track.nodes[1], {}
  local booster = { name = "booster", half_width = Track.BOOSTER, length = track.spacing, u = 32, v = 32 }
  for i, node in ipairs(track.nodes) do
    slices[i] = new_slice(track, i)
    slices[i].decal = node.booster and new_decal(track, (i - 1) * track.spacing, node.booster, booster)
  end
  slices[1].decal = new_decal(track, 0, 0, { name = "check", half_width = Track.ROAD - 1, length = 3, u = 14, v = 3 })
  join(slices, name)
  local reach, top = Track.RAIL + 1, start.y + GANTRY_HEIGHT
  return setmetatable({
    theme = themes[name],
    sky = name .. "/sky",
    ground = frames_of(name .. "/ground"),
    rail = name .. "/rail",
    slices = slices,
    props = plant(track, slices),
    gantry = {
      beside(start, -reach, start.y), beside(start, -reach, top), beside(start, reach, top),
      beside(start, reach, start.y), uv = { 0, 72, 0, 0, 192, 0, 192, 72 }, is_two_sided = true,
    },
  }, Scenery)
end

--- The sky is one picture that goes all the way round.
---@param view View
function Scenery:draw_sky(view)
  local width, height = gfx.size(self.sky)
  local scale, horizon = view.height < style.HEIGHT and 0.625 or 1, math.floor(view.horizon)
  width, height = width * scale, height * scale
  gfx.rect(0, view.top, style.WIDTH, horizon - view.top, self.theme.zenith)
  gfx.rect(0, horizon, style.WIDTH, style.HEIGHT, self.theme.haze)
  local left = -(view.yaw / (2 * math.pi) % 1 * width) // 1
  for x = left, style.WIDTH, width do
    gfx.draw(self.sky, x + width / 2, horizon - height / 2, 0, scale)
  end
end

--- The ground is level, so it is drawn as strips across the screen, each with the haze of its depth.
---@param view View
function Scenery:draw_ground(view)
  local function edge(depth)
    local x, z = view.x + view.sin * depth, view.z + view.cos * depth
    local left, right = -view.middle * depth / view.focal, (style.WIDTH - view.middle) * depth / view.focal
    return view.horizon + view.focal * view.y / depth,
      (x + view.cos * left) * GROUND_TEXELS, (z - view.sin * left) * GROUND_TEXELS,
      (x + view.cos * right) * GROUND_TEXELS, (z - view.sin * right) * GROUND_TEXELS
  end
  local near = view.focal * view.y / math.max(1, view.top + view.height - view.horizon)
  while near < GROUND_RANGE do
    local far, haze = near * GROUND_STEP, view:haze(near)
    local bottom, u1, v1, u2, v2 = edge(near)
    local top, u4, v4, u3, v3 = edge(far)
    gfx.polygon({ 0, bottom, style.WIDTH, bottom, style.WIDTH, top, 0, top }, haze.tints[View.SHADES], {
      spr = self.ground[detail(near * 4 / view.y)],
      uv = { u1, v1, u2, v2, u3, v3, u4, v4 },
      w = { near, near, far, far },
      flash = haze.flash,
    })
    near = far
  end
end

---@param view View
---@param slice Slice
---@param depth number
function Scenery:draw_slice(view, slice, depth)
  local haze, frame, max = view:haze(depth), detail(depth), math.max
  local tints, flash, z = haze.tints, haze.flash, 0
  for _, face in ipairs(slice.faces) do
    z = -max(face[1].depth, face[2].depth, face[3].depth, face[4].depth) - CAR_ROOM
    view:draw_face(face, face.frames[frame], tints[face.shade], flash, z)
  end
  -- The last of those was the road.
  local decal, tint = slice.decal, tints[View.SHADES]
  if decal then
    view:project(decal)
    view:draw_face(decal, gfx.animate(decal.name), tint, flash, z + CAR_ROOM / 2)
  end
  if depth < RAIL_RANGE then
    for _, rail in ipairs(slice.rails) do
      view:draw_face(rail, self.rail, tint, flash, -(rail[1].depth + rail[4].depth) / 2)
    end
  end
end

--- Leaves the process on the layer for whatever else is in the world.
---@param view View
function Scenery:draw(view)
  gfx.layer(style.SKY_LAYER)
  self:draw_sky(view)
  self:draw_ground(view)

  gfx.layer(style.WORLD_LAYER)
  local slices, is_projected = self.slices, false
  for i, slice in ipairs(slices) do
    local depth = view:sees(slice, SHORE)
    if depth then
      if not is_projected then
        view:project(slice.points)
      end
      view:project(slices[i % #slices + 1].points)
      self:draw_slice(view, slice, depth)
    end
    is_projected = depth ~= nil
  end
  for _, prop in ipairs(self.props) do
    view:draw_billboard(prop)
  end
  local depth = view:sees(slices[1], VERGE)
  if depth then
    local haze = view:haze(depth)
    view:project(self.gantry)
    view:draw_face(self.gantry, "gantry", haze.tints[View.SHADES], haze.flash, -depth)
  end
end

return Scenery
