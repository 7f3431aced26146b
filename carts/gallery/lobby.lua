-- The title screen, with a door to each room. Left alone, it asks for a demo.

local highscore = require("highscore")
local menu = require("menu")
local style = require("style")
local ui = require("widgets")

local MIDDLE = style.WIDTH // 2
local TITLE_Y, DOOR_Y, ABOUT_Y = 42, 108, 200
local DOOR_WIDTH, DOOR_HEIGHT, DOOR_PITCH = 96, 80, 106
local FRIEZE_Y, FRIEZE_LENGTH, FRIEZE_PITCH, FRIEZE_SPEED = 18, 24, 20, 0.25
local FRIEZE_COLORS = { style.CORAL, style.GOLD, style.CYAN, style.MIST }
local IDLE_FRAMES = 600
local CENTER = { align = "center" }
local BEST_OPTIONS = { align = "right", layer = style.FRAME_LAYER }

--- One invader of a row that files past. It is another one each time that it comes round.
---@param start number
---@param color integer
local function passer_by(start, color)
  while true do
    local sprite = gfx.invader(math.random(0, 32767))
    for x = start, FRIEZE_LENGTH * FRIEZE_PITCH - FRIEZE_SPEED, FRIEZE_SPEED do
      os.write("gfx", { spr = sprite, x = x - FRIEZE_PITCH, y = FRIEZE_Y, sx = 2, tint = color })
    end
    start = 0
  end
end

---@param place integer
---@param count integer
---@return number x of that door's middle
local function door_x(place, count)
  return MIDDLE + (place - (count + 1) / 2) * DOOR_PITCH
end

---@param mouse everett.Mouse
---@param count integer
---@return integer? place
local function door_under(mouse, count)
  for place = 1, count do
    local is_across = math.abs(mouse.x - door_x(place, count)) <= DOOR_WIDTH / 2
    if is_across and mouse.y >= DOOR_Y and mouse.y < DOOR_Y + DOOR_HEIGHT then
      return place
    end
  end
  return nil
end

---@param room Room
---@param x number
---@param is_chosen boolean
local function draw_door(room, x, is_chosen)
  local left, color = x - DOOR_WIDTH / 2, is_chosen and style.GOLD or style.SLATE
  local hop = is_chosen and 4 * math.abs(math.sin(os.frame() / 10)) or 0
  gfx.rect(left, DOOR_Y, DOOR_WIDTH, DOOR_HEIGHT, style.PANEL)
  gfx.rect(left, DOOR_Y, DOOR_WIDTH, DOOR_HEIGHT, is_chosen and style.GOLD or style.EDGE, { outline = 2 })
  gfx.draw({ spr = gfx.invader(room.emblem), x = x, y = DOOR_Y + 34 - hop, sx = 8, tint = color })
  gfx.text(room.name, x, DOOR_Y + 64, is_chosen and style.WHITE or style.MIST, CENTER)
end

---@param rooms Room[]
---@param chosen integer
---@return { room: integer, is_demo: boolean? }
return function(rooms, chosen)
  for place = 0, FRIEZE_LENGTH - 1 do
    os.thread(passer_by, place * FRIEZE_PITCH, FRIEZE_COLORS[place % #FRIEZE_COLORS + 1])
  end
  local step, best, idle_frames = ui.stepper("left", "right"), highscore.best(), 0
  local mouse, is_held = os.read1("mouse"), false
  while true do
    local last = mouse
    mouse = os.read1("mouse")
    local is_pointing = mouse.x ~= last.x or mouse.y ~= last.y or mouse.left or mouse.released.left
    local pointed = is_pointing and door_under(mouse, #rooms)
    if pointed and pointed ~= chosen then
      snd.play("move")
    end
    -- A door opens as the button comes up, so that the same click does not go on to shoot in the room.
    is_held = mouse.pressed.left or is_held and last.left
    chosen = ((pointed or chosen) - 1 + step()) % #rooms + 1
    gfx.text("GALLERY", MIDDLE + 5, TITLE_Y + 3, style.EDGE, { align = "center", scale = 5 })
    gfx.text("GALLERY", MIDDLE + 2, TITLE_Y, style.WHITE, { align = "center", scale = 5 })
    gfx.text("Fifteen bits and a mirror make 32,768 invaders", MIDDLE, TITLE_Y + 46, style.MIST, CENTER)
    for place, room in ipairs(rooms) do
      draw_door(room, door_x(place, #rooms), place == chosen)
    end
    gfx.text(rooms[chosen].about, MIDDLE, ABOUT_Y, style.WHITE, CENTER)
    ui.hints({ "Click a door, or choose with {left}{right} and enter with {a}" })
    if best > 0 then
      gfx.text("BEST HUNT " .. best, style.WIDTH - 8, style.HEIGHT - 12, style.GOLD, BEST_OPTIONS)
    end
    idle_frames = (menu.pressed() or is_pointing) and 0 or idle_frames + 1
    if menu.confirmed() or is_held and pointed and mouse.released.left then
      snd.play("choose")
      return { room = chosen }
    elseif idle_frames == IDLE_FRAMES then
      return { room = chosen, is_demo = true }
    end
    os.wait(1)
  end
end
