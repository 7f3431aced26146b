-- The gun sight. It writes its place to "shot" when it fires.

local ease = require("ease")
local style = require("style")
local ui = require("widgets")

local SPEED, GRIP = 3, 0.25
local RELOAD_FRAMES = 12
local RADIUS = 7
local AIM = 4 -- how near the computer must be to fire
local TOP, BOTTOM = style.BAR_HEIGHT, style.HEIGHT - style.BAR_HEIGHT - 1

--- Steers the sight from a place. It gives a direction, whether to fire, and perhaps a place to jump to.
---@alias Gunner fun(x: number, y: number): dx: number, dy: number, fires: boolean, place: table?

local sight = {}

---@param x number
---@param y number
---@param radius number
local function draw(x, y, radius)
  gfx.circle(x, y, radius + 2, style.INK, { outline = 5 })
  gfx.circle(x, y, radius + 1, style.WHITE, { outline = 2 })
  gfx.rect(x - 2, y - 2, 4, 4, style.INK)
  gfx.rect(x - 1, y - 1, 2, 2, style.WHITE)
end

--- A person, with the pad or the mouse.
---@return Gunner
function sight.player()
  local last_mouse = os.read1("mouse")
  return function()
    local pad, mouse = os.read1("controller"), os.read1("mouse")
    local has_moved = mouse.x ~= last_mouse.x or mouse.y ~= last_mouse.y
    last_mouse = mouse
    return pad.dx, pad.dy, pad.a or mouse.left and ui.is_in_room(mouse), has_moved and mouse or nil
  end
end

--- The computer, which goes for whatever writes "wanted".
---@type Gunner
function sight.computer(x, y)
  local wanted = os.read1("wanted")
  if not wanted then
    return 0, 0, false
  end
  local dx, dy = (wanted.x - x) / AIM, (wanted.y - y) / AIM
  return ease.clamp(dx, -1, 1), ease.clamp(dy, -1, 1), dx * dx + dy * dy < 1
end

---@param gunner Gunner
function sight.run(gunner)
  -- It starts unloaded, or the press that opened the room would fire it.
  local x, y, dx, dy, reload = style.WIDTH / 2, style.HEIGHT / 2, 0, 0, RELOAD_FRAMES
  gfx.layer(style.POINTER_LAYER)
  while true do
    local push_x, push_y, fires, place = gunner(x, y)
    if place then
      x, y = place.x, place.y
    end
    dx, dy = ease.lerp(dx, push_x * SPEED, GRIP), ease.lerp(dy, push_y * SPEED, GRIP)
    x, y = ease.clamp(x + dx, 0, style.WIDTH - 1), ease.clamp(y + dy, TOP, BOTTOM)
    reload = math.max(0, reload - 1)
    if reload == 0 and fires then
      reload = RELOAD_FRAMES
      os.post("shot", { x = x, y = y })
    end
    draw(x, y, RADIUS + reload // 2)
    os.wait(1)
  end
end

return sight
