-- 80x40 random invaders. Of so many, about 150 come up more than once: the birthday paradox.

local camera = require("camera")
local menu = require("menu")
local style = require("style")
local ui = require("widgets")

---@class Family invaders of one number
---@field number integer
---@field places { x: number, y: number }[]

local NAME = "TWINS"
local COLUMNS, ROWS, PITCH = 80, 40, 6
local MARGIN, GLIDE = 10, 0.15
-- The sheet is a little larger than the screen, and has to scroll clear of the bars.
local RIM = MARGIN + style.BAR_HEIGHT
local BOUNDS = { -MARGIN, -RIM, (COLUMNS - 1) * PITCH + 2 * MARGIN, (ROWS - 1) * PITCH + 2 * RIM }
local LOUPE_SIDE, LOUPE_SCALE = 37, 5
local SCROLLED = { style.EXHIBIT_LAYER, style.POINTER_LAYER }

--- Hangs a new sheet.
---@return any batch all of it, as one sprite
---@return Family[] twins the families of more than one
local function hang()
  local draws, first_draws, families, twins = {}, {}, {}, {}
  for place = 0, COLUMNS * ROWS - 1 do
    local number = math.random(0, 32767)
    local x, y = place % COLUMNS * PITCH, place // COLUMNS * PITCH
    local draw = { spr = gfx.invader(number), x = x, y = y, tint = style.SLATE }
    local first = first_draws[number]
    if first then
      if not families[number] then
        families[number] = { number = number, places = { first } }
        twins[#twins + 1] = families[number]
      end
      table.insert(families[number].places, draw)
      first.tint, draw.tint = style.GOLD, style.GOLD
    end
    draws[place + 1], first_draws[number] = draw, first or draw
  end
  return gfx.batch(draws), twins
end

--- Rings a family's members, and joins them.
---@param family Family
local function point_out(family)
  local radius = 7 + os.frame() // 15 % 2
  for place = 2, #family.places do
    local from, to = family.places[place - 1], family.places[place]
    gfx.line(from.x, from.y, to.x, to.y, style.CYAN)
  end
  for _, place in ipairs(family.places) do
    gfx.circle(place.x, place.y, radius + 2, style.INK)
    gfx.circle(place.x, place.y, radius + 2, style.CYAN, { outline = 2 })
    gfx.draw(gfx.invader(family.number), place.x, place.y, 0, 2)
  end
end

---@param family Family
local function draw_loupe(family)
  local left, top = style.WIDTH - LOUPE_SIDE - 4, style.HEIGHT - LOUPE_SIDE - 4
  local x, y, on_top = left + LOUPE_SIDE // 2, top + LOUPE_SIDE // 2, style.FRAME_LAYER + 1
  gfx.rect(left, top, LOUPE_SIDE, LOUPE_SIDE, style.INK, { layer = on_top })
  gfx.rect(left, top, LOUPE_SIDE, LOUPE_SIDE, style.CYAN, { layer = on_top, outline = 1 })
  gfx.draw({ spr = gfx.invader(family.number), x = x, y = y, sx = LOUPE_SCALE, layer = on_top })
end

--- Which family has the member that is nearest to the pointer.
---@param twins Family[]
---@param mouse everett.Mouse
---@return integer
local function nearest(twins, mouse)
  local x, y = gfx.unproject(style.EXHIBIT_LAYER, mouse.x, mouse.y)
  local best, least = 1, math.huge
  for index, family in ipairs(twins) do
    for _, place in ipairs(family.places) do
      local squared = (place.x - x) ^ 2 + (place.y - y) ^ 2
      if squared < least then
        best, least = index, squared
      end
    end
  end
  return best
end

local function run()
  os.thread(ui.frame, NAME, { "{b} Back", "{left} Previous", "{right} Next", "{a} New sheet", "Click a gold one" })
  local step, chosen = ui.stepper("left", "right"), 1
  local view = camera.new({ layers = SCROLLED, bounds = BOUNDS, rate = GLIDE })
  local sheet, twins = hang()
  gfx.layer(style.POINTER_LAYER)
  while true do
    if ui.pressed("a") then
      chosen, sheet, twins = 1, hang()
      snd.play("choose")
    elseif menu.clicked() and ui.is_in_room(os.read1("mouse")) then
      chosen = nearest(twins, os.read1("mouse"))
      snd.play("move")
    end
    -- The chance of a sheet with no twins is below 1 in 10^69.
    chosen = (chosen - 1 + step()) % #twins + 1
    local family = twins[chosen]
    local first, second = family.places[1], family.places[2]
    view:follow((first.x + second.x) / 2, (first.y + second.y) / 2)
    gfx.draw({ spr = sheet, x = 0, y = 0, layer = style.EXHIBIT_LAYER })
    point_out(family)
    draw_loupe(family)
    os.write("status", ("repeat %d of %d: invader %d, %d times"):format(chosen, #twins, family.number, #family.places))
  end
end

local ABOUT = "A sheet of 80x40, drawn at random.\nThose that came up twice are in gold."
return { name = NAME, about = ABOUT, emblem = 14030, run = run }
