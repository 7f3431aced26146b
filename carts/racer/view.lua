-- All of the 3D: an eye, and the part of the screen that shows what it sees. The console sorts the faces by `z`, and
-- draws their textures in perspective. The eye never tilts: to look up or down, it moves the horizon.

local ease = require("ease")

--- `View:project` fills in where it is for the eye.
---@class Point
---@field x number
---@field y number
---@field z number
---@field across number
---@field up number
---@field depth number
---@field column number on the screen
---@field row number

--- Four points, which run clockwise when seen from the front.
---@class Face
---@field [integer] Point
---@field uv number[]
---@field is_two_sided boolean?

---@class View
---@field top integer
---@field height integer
---@field focal number the pixels that a metre covers, a metre away
---@field middle number the column that is straight ahead
---@field horizon number
---@field x number
---@field y number
---@field z number
---@field yaw number
---@field sin number of the yaw
---@field cos number
---@field hazes { flash: integer, tints: integer[] }[] for each band of depth
local View = { NEAR = 1, SHADES = 8 }
View.__index = View

local WIDTH = require("style").WIDTH
local NEAR = View.NEAR
local BAND, BANDS = 8, 160
local DARKEST = 0x787098

-- Every face is drawn through these, so that drawing makes no garbage.
local corners, depths = {}, {}
local options = {}

--- Haze is a tint that dims a texture, and a flash that adds the haze's own colour.
---@param color integer
---@param range number the depth at which it hides two thirds
---@return table[]
local function new_hazes(color, range)
  local hazes = {}
  for band = 1, BANDS do
    local amount, tints = 1 - math.exp(-((band - 1) * BAND / range) ^ 1.3), {}
    for shade = 1, View.SHADES do
      tints[shade] = ease.mix(ease.mix(DARKEST, 0xFFFFFF, shade / View.SHADES), 0, amount)
    end
    hazes[band] = { flash = ease.mix(0, color, amount), tints = tints }
  end
  return hazes
end

---@param top integer
---@param height integer
---@param haze integer
---@param range number
---@return View
function View.new(top, height, haze, range)
  return setmetatable({ top = top, height = height, middle = WIDTH / 2, hazes = new_hazes(haze, range) }, View)
end

---@param x number
---@param y number
---@param z number
---@return Point
function View.point(x, y, z)
  return { x = x, y = y, z = z, across = 0, up = 0, depth = 0, column = 0, row = 0 }
end

---@param x number
---@param y number
---@param z number
---@param yaw number
function View:move(x, y, z, yaw)
  self.x, self.y, self.z, self.yaw, self.sin, self.cos = x, y, z, yaw, math.sin(yaw), math.cos(yaw)
end

--- How far ahead a ball is, or nil if none of it is in sight.
---@param centre { x: number, z: number }
---@param radius number
---@return number? depth
---@return number? across
function View:sees(centre, radius)
  local x, z = centre.x - self.x, centre.z - self.z
  local across, depth = x * self.cos - z * self.sin, x * self.sin + z * self.cos
  local reach = (depth + radius) / self.focal
  if reach > 0 and across + radius > -self.middle * reach and across - radius < (WIDTH - self.middle) * reach then
    return depth, across
  end
  return nil
end

---@param points Point[]
function View:project(points)
  local eye_x, eye_y, eye_z, sin, cos = self.x, self.y, self.z, self.sin, self.cos
  local focal, middle, horizon = self.focal, self.middle, self.horizon
  for i = 1, #points do
    local p = points[i]
    local x, up, z = p.x - eye_x, p.y - eye_y, p.z - eye_z
    local across, depth = x * cos - z * sin, x * sin + z * cos
    p.across, p.up, p.depth = across, up, depth
    p.column, p.row = middle + focal * across / depth, horizon - focal * up / depth
  end
end

---@param depth number
---@return { flash: integer, tints: integer[] }
function View:haze(depth)
  return self.hazes[depth < 0 and 1 or depth // BAND + 1] or self.hazes[BANDS]
end

--- Cuts off the part of a face that is behind the eye.
---@param view View
---@param face Face
---@return number[] outline
---@return number[] uv
---@return number[] w
local function cut(view, face)
  local outline, uv, w, given = {}, {}, {}, face.uv
  for i = 1, 4 do
    local j = i % 4 + 1
    local a, b = face[i], face[j]
    local u, v = given[2 * i - 1], given[2 * i]
    if a.depth >= NEAR then
      local n = #w + 1
      outline[2 * n - 1], outline[2 * n], uv[2 * n - 1], uv[2 * n], w[n] = a.column, a.row, u, v, a.depth
    end
    if (a.depth >= NEAR) ~= (b.depth >= NEAR) then
      local n, t, scale = #w + 1, (NEAR - a.depth) / (b.depth - a.depth), view.focal / NEAR
      outline[2 * n - 1] = view.middle + scale * ease.lerp(a.across, b.across, t)
      outline[2 * n] = view.horizon - scale * ease.lerp(a.up, b.up, t)
      uv[2 * n - 1], uv[2 * n], w[n] = ease.lerp(u, given[2 * j - 1], t), ease.lerp(v, given[2 * j], t), NEAR
    end
  end
  return outline, uv, w
end

--- Draws a face whose points have been projected, unless we see its back.
---@param face Face
---@param spr integer|string
---@param tint integer
---@param flash integer
---@param z number
---@param alpha number?
function View:draw_face(face, spr, tint, flash, z, alpha)
  local a, b, c, d = face[1], face[2], face[3], face[4]
  local outline = corners
  if a.depth >= NEAR and b.depth >= NEAR and c.depth >= NEAR and d.depth >= NEAR then
    if (c.column - a.column) * (d.row - b.row) <= (c.row - a.row) * (d.column - b.column) and not face.is_two_sided then
      return
    end
    outline[1], outline[2], outline[3], outline[4] = a.column, a.row, b.column, b.row
    outline[5], outline[6], outline[7], outline[8] = c.column, c.row, d.column, d.row
    depths[1], depths[2], depths[3], depths[4] = a.depth, b.depth, c.depth, d.depth
    options.uv, options.w = face.uv, depths
  else
    outline, options.uv, options.w = cut(self, face)
    if #outline == 0 then
      return
    end
  end
  options.spr, options.flash, options.z, options.alpha = spr, flash, z, alpha
  gfx.polygon(outline, tint, options)
end

--- A picture that always faces the eye.
---@class Billboard
---@field x number
---@field y number of its centre
---@field z number
---@field spr integer|string
---@field size number the metres that a texel covers; a negative one flips
---@field radius number
---@field tint integer? in place of the haze's
---@field alpha number?
---@field blend string?

local drawing = {}

---@param board Billboard
function View:draw_billboard(board)
  local depth, across = self:sees(board, board.radius)
  if depth and depth > 2 * NEAR then
    local scale, haze = self.focal / depth, self:haze(depth)
    drawing.x, drawing.y = self.middle + across * scale, self.horizon - (board.y - self.y) * scale
    drawing.spr, drawing.sx, drawing.z = board.spr, board.size * scale, -depth
    drawing.tint, drawing.flash = board.tint or haze.tints[View.SHADES], board.tint and 0 or haze.flash
    drawing.alpha, drawing.blend = board.alpha, board.blend
    gfx.draw(drawing)
  end
end

return View
