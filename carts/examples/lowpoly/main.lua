-- An island in 3D: flat triangles sorted by `z`, and a crate whose texture is in perspective.

local CELLS, FOCAL_LENGTH = 26, 300
local SUN = { 0.6, 0.7, -0.39 }

--- Its items are how far east, up and north it is. `project` gives it a place on the screen.
---@alias Point { [1]: number, [2]: number, [3]: number, x: number, y: number, depth: number }

local points, faces = {}, {}

---@param east number
---@param up number
---@param north number
---@return Point
local function point(east, up, north)
  points[#points + 1] = { east, up, north, x = 0, y = 0, depth = 0 }
  return points[#points]
end

--- Adds a triangle, whose colour is darker the further it faces from the sun.
---@param a Point
---@param b Point
---@param c Point
---@param color integer
local function face(a, b, c, color)
  local ux, uy, uz, vx, vy, vz = b[1] - a[1], b[2] - a[2], b[3] - a[3], c[1] - a[1], c[2] - a[2], c[3] - a[3]
  local nx, ny, nz = uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx
  local light = 0.62 + 0.38 * (nx * SUN[1] + ny * SUN[2] + nz * SUN[3]) / math.sqrt(nx * nx + ny * ny + nz * nz)
  local shaded = 0
  for shift = 0, 16, 8 do shaded = shaded | math.floor((color >> shift & 255) * light) << shift end
  faces[#faces + 1] = { a, b, c, color = shaded }
end

---@param foot Point
local function plant_tree(foot)
  local top, rim = point(foot[1], foot[2] + 1.7, foot[3]), {}
  for i = 1, 5 do
    local angle = 2 * math.pi * i / 5
    rim[i] = point(foot[1] + 0.5 * math.cos(angle), foot[2] + 0.1, foot[3] + 0.5 * math.sin(angle))
  end
  for i = 1, 5 do face(rim[i], top, rim[i % 5 + 1], 0x2E9A5C) end
end

local grid = {}
for row = 0, CELLS do
  grid[row] = {}
  for column = 0, CELLS do
    local east, north = column - CELLS / 2 + math.random() * 0.5, row - CELLS / 2 + math.random() * 0.5
    local hill = 2 - math.sqrt(east ^ 2 + north ^ 2) / 4.4 + 0.4 * math.sin(east * 0.7) * math.cos(north * 0.6)
    local peak = 5 * math.exp(-((east + 2) ^ 2 + (north - 2) ^ 2) / 9)
    grid[row][column] = point(east, math.max(0, hill + peak + math.random() * 0.3), north)
  end
end
for row = 1, CELLS do
  for column = 1, CELLS do
    local a, b, c, d = grid[row - 1][column - 1], grid[row][column - 1], grid[row][column], grid[row - 1][column]
    local up = (a[2] + b[2] + c[2] + d[2]) / 4
    local color = up > 4.6 and 0xFFFFFF or up > 2.4 and 0xA89C98 or up > 0.5 and 0x86CC58 or up > 0.04 and 0xFFE6A0
    if color or a[1] ^ 2 + a[3] ^ 2 < 150 then
      face(a, b, c, color or 0x58C8E0)
      face(a, c, d, color or 0x50BCDC)
    end
    if color == 0x86CC58 and math.random(6) == 1 then plant_tree(a) end
  end
end

local planks = gfx.new_sprite({
  "11111111", "13222231", "12322321", "12233221", "12233221", "12322321", "13222231", "11111111",
}, gfx.new_palette { 0x6B4226, 0xD9A05B, 0x9A6434 })
local crate = {}
for corner = 0, 7 do crate[corner] = point(7 + (corner & 1) * 2, 0, -10 + (corner >> 1 & 1) * 2) end
local SIDES = { { 0, 4, 5, 1 }, { 1, 5, 7, 3 }, { 3, 7, 6, 2 }, { 2, 6, 4, 0 }, { 4, 6, 7, 5 } }

--- Finds every point's place on the screen, for an eye that circles the island.
---@param turn number
---@param tilt number
local function project(turn, tilt)
  local cos_turn, sin_turn, cos_tilt, sin_tilt = math.cos(turn), math.sin(turn), math.cos(tilt), math.sin(tilt)
  for _, p in ipairs(points) do
    local across, ahead = p[1] * cos_turn - p[3] * sin_turn, p[1] * sin_turn + p[3] * cos_turn
    p.depth = 24 + ahead * cos_tilt - p[2] * sin_tilt
    p.x = 224 + FOCAL_LENGTH * across / p.depth
    p.y = 128 - FOCAL_LENGTH * (p[2] * cos_tilt + ahead * sin_tilt) / p.depth
  end
end

--- Whether three points run clockwise on the screen, as those of a face that we can see do.
---@param a Point
---@param b Point
---@param c Point
---@return boolean
local function faces_us(a, b, c)
  return (b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x)
end

local turn, tilt, options = 0, 0.3, {}
while true do
  local pad = os.read1("controller")
  turn, tilt = turn + 0.003 + 0.03 * pad.dx, math.max(0.15, math.min(0.9, tilt - 0.02 * pad.dy))
  for corner = 0, 7 do crate[corner][2] = (corner >> 2) * 2 - 0.3 + 0.2 * math.sin(os.clock() * 2) end
  project(turn, tilt)

  local horizon = 128 - FOCAL_LENGTH * math.tan(tilt)
  gfx.layer(0)
  gfx.clear(0xBCE8FF)
  for band = 0, 15 do gfx.rect(0, horizon + band * band * 2, 448, 999, 0x5AB4E6 - band * 0x030402) end

  gfx.layer(1)
  for _, f in ipairs(faces) do
    local a, b, c = f[1], f[2], f[3]
    if faces_us(a, b, c) then
      options.z = -(a.depth + b.depth + c.depth) / 3
      gfx.triangle(a.x, a.y, b.x, b.y, c.x, c.y, f.color, options)
    end
  end
  for number, side in ipairs(SIDES) do
    local a, b, c, d = crate[side[1]], crate[side[2]], crate[side[3]], crate[side[4]]
    if faces_us(a, b, c) then
      local shade = number == 5 and 0xFFFFFF or 0xA0A0A0 + number % 2 * 0x303030
      gfx.polygon({ a.x, a.y, b.x, b.y, c.x, c.y, d.x, d.y }, shade, {
        spr = planks, uv = { 0, 8, 0, 0, 8, 0, 8, 8 }, w = { a.depth, b.depth, c.depth, d.depth },
        z = 2 - (a.depth + c.depth) / 2,
      })
    end
  end
  gfx.text("{dpad} Look around", 6, 238, 0xFFFFFF, { markup = true, shadow = 0x205080, layer = 2 })
  os.write()
end
