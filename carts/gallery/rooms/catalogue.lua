-- Every invader by its number: a page of them on the right, and the chosen one on the left, above its bits.

local ease = require("ease")
local menu = require("menu")
local style = require("style")
local ui = require("widgets")

local NAME = "CATALOGUE"
local HINTS = { "{b} Back", "{l} Leap up", "{r} Leap down", "{a} Any", "{x} Highlights", "Move: {dpad}" }
local SHAPE_BITS, HIGHLIGHT_BITS = 15, 4
local NO_HIGHLIGHT = 15
local COLUMNS, PAGE, LEAP = 8, 64, 1024
local TOP, PANEL_HEIGHT = 28, 196
local PORTRAIT_LEFT, PORTRAIT_WIDTH, PORTRAIT_SCALE = 12, 208, 22
local PAGE_LEFT, PAGE_PITCH = 230, 24
local SCROLL_X, SCROLL_REACH, THUMB = 432, 10, 12
local BITS_Y, BIT_PITCH, BIT_GROUP, GROUP_GAP = TOP + 178, 9, 5, 5

--- The left of a bit's box. The boxes are grouped by the column that they fill.
---@param place integer from 0, for the highest bit
---@param bits integer
---@return integer
local function bit_x(place, bits)
  local left = PORTRAIT_LEFT + (PORTRAIT_WIDTH - bits * BIT_PITCH - (bits - 1) // BIT_GROUP * GROUP_GAP) // 2
  return left + place * BIT_PITCH + place // BIT_GROUP * GROUP_GAP
end

---@param number integer
---@param bits integer
local function draw_bits(number, bits)
  for place = 0, bits - 1 do
    local is_set = number >> (bits - 1 - place) & 1 == 1
    local color = not is_set and style.EDGE or place < SHAPE_BITS and style.WHITE or style.CORAL
    gfx.rect(bit_x(place, bits), BITS_Y, BIT_PITCH - 2, BIT_PITCH - 2, color)
  end
end

---@param number integer
---@param bits integer
---@param palette integer
local function draw_portrait(number, bits, palette)
  local x, y, side = PORTRAIT_LEFT + PORTRAIT_WIDTH // 2, TOP + 73, 5 * PORTRAIT_SCALE + 16
  gfx.rect(PORTRAIT_LEFT, TOP, PORTRAIT_WIDTH, PANEL_HEIGHT, style.PANEL)
  gfx.rect(x - side // 2, y - side // 2, side, side, style.INK)
  gfx.draw({ spr = gfx.invader(number, bits > SHAPE_BITS), x = x, y = y, sx = PORTRAIT_SCALE, pal = palette })
  gfx.text(tostring(number), x + 1, TOP + 146, style.GOLD, { align = "center", scale = 3 })
  draw_bits(number, bits)
end

---@param number integer
---@param bits integer
---@param palette integer
local function draw_page(number, bits, palette)
  local first = number - number % PAGE
  for place = 0, PAGE - 1 do
    local left, top = PAGE_LEFT + place % COLUMNS * PAGE_PITCH, TOP + 2 + place // COLUMNS * PAGE_PITCH
    local sprite = gfx.invader(first + place, bits > SHAPE_BITS)
    gfx.draw({ spr = sprite, x = left + 11, y = top + 11, sx = 3, pal = palette })
    if first + place == number then
      gfx.rect(left, top, PAGE_PITCH - 1, PAGE_PITCH - 1, style.GOLD, { outline = 2 })
    end
  end
  gfx.rect(SCROLL_X, TOP, 4, PANEL_HEIGHT, style.PANEL)
  gfx.rect(SCROLL_X, TOP + (PANEL_HEIGHT - THUMB) * number / (1 << bits), 4, THUMB, style.GOLD)
end

--- The number after the mouse has picked one on the page, flipped a bit, held the scroll bar or turned pages.
---@param number integer
---@param bits integer
---@return integer
local function point(number, bits)
  local mouse = os.read1("mouse")
  if menu.clicked(PAGE_LEFT, TOP + 2, COLUMNS * PAGE_PITCH, PAGE // COLUMNS * PAGE_PITCH) then
    snd.play("move")
    return number - number % PAGE + (mouse.y - TOP - 2) // PAGE_PITCH * COLUMNS + (mouse.x - PAGE_LEFT) // PAGE_PITCH
  elseif mouse.left and mouse.x >= SCROLL_X - SCROLL_REACH and ui.is_in_room(mouse) then
    local share = ease.clamp((mouse.y - TOP - THUMB / 2) / (PANEL_HEIGHT - THUMB), 0, 1)
    return math.floor(share * ((1 << bits) // PAGE - 1)) * PAGE + number % PAGE
  end
  for place = 0, bits - 1 do
    if menu.clicked(bit_x(place, bits) - 1, BITS_Y - BIT_PITCH, BIT_PITCH, 3 * BIT_PITCH) then
      snd.play("move")
      return number ~ 1 << bits - 1 - place
    end
  end
  return number - mouse.wheel * PAGE
end

local function run()
  os.thread(ui.frame, NAME, HINTS)
  local bright, dim = gfx.new_palette({ style.WHITE, style.CORAL }), gfx.new_palette({ style.MIST, style.CORAL })
  local across, down, leap = ui.stepper("left", "right"), ui.stepper("up", "down"), ui.stepper("l", "r")
  local number, bits = 11173, SHAPE_BITS
  while true do
    if ui.pressed("x") and bits == SHAPE_BITS then
      number, bits = number << HIGHLIGHT_BITS | NO_HIGHLIGHT, SHAPE_BITS + HIGHLIGHT_BITS
    elseif ui.pressed("x") then
      number, bits = number >> HIGHLIGHT_BITS, SHAPE_BITS
    elseif ui.pressed("a") then
      number = math.random(0, (1 << bits) - 1)
      snd.play("choose")
    end
    number = point(number, bits)
    number = (number + across() + down() * COLUMNS + leap() * (LEAP << bits - SHAPE_BITS)) % (1 << bits)
    draw_portrait(number, bits, bright)
    draw_page(number, bits, dim)
    os.write("status", ("page %d of %d"):format(number // PAGE + 1, (1 << bits) // PAGE))
  end
end

local ABOUT = "Browse them all by number,\nand see which bits make each one."
return { name = NAME, about = ABOUT, emblem = 11173, run = run }
