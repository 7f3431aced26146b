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

--- Moves the camera towards a point. Call it once in every frame.
---@param x number
---@param y number
function cam:follow(x, y) end

--- Moves the camera straight to a point, and stops any shaking.
---@param x number
---@param y number
function cam:jump(x, y) end

--- Shakes the camera by up to this many pixels, dying away over some frames. It does nothing if the camera is already
--- shaking harder. It starts a process, and does not use `math.random`.
---@param pixels number
---@param frames integer
function cam:shake(pixels, frames) end

--- Returns true if a point is on the screen, or within `margin` pixels of it.
---@param x number
---@param y number
---@param margin? number
---@return boolean
---@nodiscard
function cam:sees(x, y, margin) end

--- Following and shaking.
local camera = {}

--- Makes a camera that scrolls some layers. Its fields `x` and `y` give the point in the middle of the screen, ignoring
--- any shake.
---@param options everett.CameraOptions
---@return everett.Camera
---@nodiscard
function camera.new(options) end

return camera
