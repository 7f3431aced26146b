-- The gun sight. The pad or the mouse moves it, and it writes its place to "shot" when it fires.

local style = require("style")

local SPEED, GRIP = 3, 0.25
local RELOAD_FRAMES = 10
local RADIUS = 7
local TOP, BOTTOM = style.BAR_HEIGHT, style.HEIGHT - style.BAR_HEIGHT - 1

---@param x number
---@param y number
---@param radius number
local function draw(x, y, radius)
  gfx.circle(x, y, radius + 2, style.INK, { outline = 5 })
  gfx.circle(x, y, radius + 1, style.WHITE, { outline = 2 })
  gfx.rect(x - 2, y - 2, 4, 4, style.INK)
  gfx.rect(x - 1, y - 1, 2, 2, style.WHITE)
end

return function()
  local x, y, dx, dy, reload = style.WIDTH / 2, style.HEIGHT / 2, 0, 0, 0
  local last_mouse = os.read1("mouse")
  gfx.layer(style.POINTER_LAYER)
  while true do
    local pad, mouse = os.read1("controller"), os.read1("mouse")
    if mouse.x ~= last_mouse.x or mouse.y ~= last_mouse.y then
      x, y = mouse.x, mouse.y
    end
    dx, dy = dx + GRIP * (pad.dx * SPEED - dx), dy + GRIP * (pad.dy * SPEED - dy)
    x, y = math.max(0, math.min(style.WIDTH - 1, x + dx)), math.max(TOP, math.min(BOTTOM, y + dy))
    last_mouse, reload = mouse, math.max(0, reload - 1)
    if reload == 0 and (pad.a or mouse.left) and os.frame() > RELOAD_FRAMES then
      reload = RELOAD_FRAMES
      os.post("shot", { x = x, y = y })
    end
    draw(x, y, RADIUS + reload // 2)
    os.wait(1)
  end
end
