-- A kaleidoscope to paint in. The painting is a canvas, and a second one holds a copy of it for undoing.

local PAPER = 0x14122A
local COLORS = { 0xFF5C8A, 0xFFA040, 0xFFE066, 0x6EE08C, 0x4CC8FF, 0xA888FF, 0xFFFFFF, PAPER }
local TOOLBAR = 40
local WIDTH, HEIGHT = 448 - TOOLBAR, 252

local painting, before = gfx.canvas(WIDTH, HEIGHT), gfx.canvas(WIDTH, HEIGHT)
painting:clear(PAPER)
before:clear(PAPER)
local color, mirrors = COLORS[5], 6

local function remember()
  before:draw(gfx.draw, painting, WIDTH / 2, HEIGHT / 2)
end

--- Draws a line, and its reflections, with a glow round each. The points count from the middle of the painting.
---@param from number[]
---@param to number[]
local function stroke(from, to)
  for copy = 1, 2 * mirrors do
    local angle, flip = copy // 2 * 2 * math.pi / mirrors, copy % 2 * 2 - 1
    local cos, sin = math.cos(angle), math.sin(angle)
    local x1, y1 = WIDTH / 2 + from[1] * flip * cos - from[2] * sin, HEIGHT / 2 + from[1] * flip * sin + from[2] * cos
    local x2, y2 = WIDTH / 2 + to[1] * flip * cos - to[2] * sin, HEIGHT / 2 + to[1] * flip * sin + to[2] * cos
    if color == PAPER then
      gfx.line(x1, y1, x2, y2, PAPER, { thickness = 12 })
    else
      gfx.line(x1, y1, x2, y2, color, { thickness = 7, alpha = 0.1, blend = "add" })
      gfx.line(x1, y1, x2, y2, color, { thickness = 2, z = 1 })
    end
  end
end

--- Draws a button of the toolbar, and says whether it has just been clicked.
---@param y number
---@param label string
---@param fill integer
---@return boolean
local function button(y, label, fill)
  local mouse = os.read1("mouse")
  local is_under = mouse.x < TOOLBAR and mouse.y >= y and mouse.y < y + 18
  gfx.rect(3, y, TOOLBAR - 6, 18, fill)
  if is_under or fill == color then gfx.rect(2, y - 1, TOOLBAR - 4, 20, 0xFFFFFF, { outline = true }) end
  gfx.text(label, TOOLBAR / 2, y + 4, 0xFFFFFF, { align = "center" })
  return is_under and mouse.pressed.left
end

local last
gfx.clear(0x2C2850)
while true do
  for number, swatch in ipairs(COLORS) do
    if button(22 * number - 16, swatch == PAPER and "Erase" or "", swatch) then color = swatch end
  end
  if button(184, "x" .. mirrors, 0x484278) then mirrors = mirrors % 8 + 1 end
  if button(206, "Undo", 0x484278) then painting, before = before, painting end
  if button(228, "New", 0x484278) then
    remember()
    painting:clear(PAPER)
  end

  local mouse = os.read1("mouse")
  local here = { mouse.x - TOOLBAR - WIDTH / 2, mouse.y - HEIGHT / 2 }
  if mouse.pressed.left and mouse.x >= TOOLBAR then
    remember()
    painting:draw(stroke, here, here)
    last = here
  elseif not mouse.left then
    last = nil
  elseif last and (here[1] ~= last[1] or here[2] ~= last[2]) then
    painting:draw(stroke, last, here)
    last = here
  end

  gfx.draw(painting, TOOLBAR + WIDTH / 2, HEIGHT / 2)
  gfx.circle(mouse.x, mouse.y, 3, 0xFFFFFF, { outline = true })
  os.write()
end
