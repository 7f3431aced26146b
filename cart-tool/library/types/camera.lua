---@meta camera
-- luacheck: ignore 11 12 212 241

---@class everett.CameraOptions
---@field layers integer[] those that move with it
---@field parallax? table<integer, number> more layers, with the share of the scroll that each gets
---@field bounds? number[]|{ x: number, y: number, w: number, h: number } which the screen stays inside
---@field slack_x? number how far the point may be from the middle before the camera follows
---@field slack_y? number
---@field rate? number the share of the way that it goes in a frame

--- Its options are also its fields, and may be changed.
---@class everett.Camera: everett.CameraOptions
---@field x number the point in the middle of the screen, less any shake
---@field y number
local cam = {}

-- Section: camera

--- Moves it one frame's way toward a point.
---@param x number
---@param y number
function cam:follow(x, y) end

--- Puts it at a point at once, and ends any shake.
---@param x number
---@param y number
function cam:jump(x, y) end

--- Starts a process that shakes it less and less, unless it is shaking harder already. It does not use `math.random`.
---@param pixels number
---@param frames integer
function cam:shake(pixels, frames) end

--- Whether a point is on the screen, or within a margin of it.
---@param x number
---@param y number
---@param margin? number
---@return boolean
---@nodiscard
function cam:sees(x, y, margin) end

--- Following and shaking.
local camera = {}

--- A camera that scrolls some layers. Its `x` and `y` are the point in the middle of the screen, less any shake.
---@param options everett.CameraOptions
---@return everett.Camera
---@nodiscard
function camera.new(options) end

return camera
