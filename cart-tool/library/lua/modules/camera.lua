-- A camera that follows and shakes.

local HALF_WIDTH <const>, HALF_HEIGHT <const> = 224.0, 126.0
--- Radians a frame. They are near half a turn and unlike, so a shake is quick and does not trace a line.
local SHAKE_RATE_X <const>, SHAKE_RATE_Y <const> = 2.4, 3.5
local OPTIONS = { layers = true, parallax = true, bounds = true, slack_x = true, slack_y = true, rate = true }

---@class CameraOptions
---@field layers integer[]
---@field parallax table<integer, number>?
---@field bounds (number[]|{ x: number, y: number, w: number, h: number })?
---@field slack_x number?
---@field slack_y number?
---@field rate number?

---@class Camera: CameraOptions
---@field x number
---@field y number
---@field package tremor { reach: number, x: number, y: number }
local Camera = { slack_x = 0, slack_y = 0, rate = 1 }
Camera.__index = Camera

local STILL = { reach = 0, x = 0, y = 0 }

---@param self Camera
local function scroll(self)
  local x, y = self.x - HALF_WIDTH + self.tremor.x, self.y - HALF_HEIGHT + self.tremor.y
  gfx.camera(self.layers, math.floor(x + 0.5), math.floor(y + 0.5))
  if not self.parallax then return end
  for layer, share in pairs(self.parallax) do
    gfx.camera(layer, math.floor(x * share + 0.5), math.floor(y * share + 0.5))
  end
end

--- The nearest place for the screen's middle that keeps it within a span.
---@param middle number
---@param half number
---@param start number
---@param length number
---@return number
local function confine(middle, half, start, length)
  if length <= 2 * half then return start + length / 2 end
  return math.max(start + half, math.min(middle, start + length - half))
end

---@param self Camera
---@param x number
---@param y number
local function place(self, x, y)
  local bounds = self.bounds
  if bounds then
    local left, top = bounds.x or bounds[1], bounds.y or bounds[2]
    x = confine(x, HALF_WIDTH, left, bounds.w or bounds[3])
    y = confine(y, HALF_HEIGHT, top, bounds.h or bounds[4])
  end
  self.x, self.y = x, y
  scroll(self)
end

--- How far an offset goes beyond some slack.
---@param offset number
---@param slack number
---@return number
local function excess(offset, slack)
  return offset - math.max(-slack, math.min(offset, slack))
end

---@param x number
---@param y number
function Camera:follow(x, y)
  local dx, dy = excess(x - self.x, self.slack_x), excess(y - self.y, self.slack_y)
  place(self, self.x + dx * self.rate, self.y + dy * self.rate)
end

---@param x number
---@param y number
function Camera:jump(x, y)
  self.tremor = STILL
  place(self, x, y)
end

---@param pixels number
---@param frames integer
function Camera:shake(pixels, frames)
  if pixels < self.tremor.reach or frames <= 0 then return end
  local tremor = { reach = pixels, x = 0, y = 0 }
  self.tremor = tremor
  os.thread(function()
    for frame = 0, math.ceil(frames) do
      if self.tremor ~= tremor then return end
      tremor.reach = pixels * math.max(0, 1 - frame / frames)
      tremor.x, tremor.y = tremor.reach * math.sin(frame * SHAKE_RATE_X), tremor.reach * math.cos(frame * SHAKE_RATE_Y)
      scroll(self)
      os.write()
    end
  end)
end

---@param x number
---@param y number
---@param margin number?
---@return boolean
function Camera:sees(x, y, margin)
  margin = margin or 0
  return math.abs(x - self.x) <= HALF_WIDTH + margin and math.abs(y - self.y) <= HALF_HEIGHT + margin
end

local camera = {}

---@param options CameraOptions
---@return Camera
function camera.new(options)
  if type(options) ~= "table" or not options.layers then error("a camera needs options with a list of layers") end
  local self = setmetatable({ x = HALF_WIDTH, y = HALF_HEIGHT, tremor = STILL }, Camera)
  for name, value in pairs(options) do
    if not OPTIONS[name] then error(("a camera has no option '%s'"):format(name)) end
    self[name] = value
  end
  scroll(self)
  return self
end

return camera
