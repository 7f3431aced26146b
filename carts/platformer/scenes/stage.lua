-- A stage: one level, as a world. Its processes talk through these keys:
--
--   key         written by      value
--   "hero"      the hero        her Hero, every frame
--   "creature"  a creature      its Creature, every frame while it is near the screen
--   "points"    what was won    its worth
--   "ember"     an ember        true, when it is picked up
--   "hurt"      the hero        true, when she loses a heart
--   "lit"       the beacon      true, every frame once she is there

local beacon = require("beacon")
local creature = require("creature")
local ember = require("ember")
local hero = require("hero")
local lay_out = require("course")
local menu = require("menu")
local new_pilot = require("pilot")
local referee = require("referee")
local scenery = require("scenery")
local style = require("style")
local terrain = require("terrain")
local timer = require("timer")
local ui = require("widgets")

local LOOK_AHEAD, LOOK_FRAMES = 30, 16 -- the camera leads by some pixels, and by so many frames of running
local WAKE_MARGIN, NAP_FRAMES = 96, 8
local SHAKE_PIXELS, SHAKE_FRAMES = 4, 16
local BANNER_FRAMES, BANNER_Y = 100, 40
local FOOTER_Y = 228

local stage = {}

---@param cam table
local function cameraman(cam)
  while true do
    local body = os.read1("hero")
    if body then
      cam:follow(body.x + LOOK_AHEAD + LOOK_FRAMES * body.dx, style.HEIGHT / 2)
    end
    if os.read1("hurt") then
      cam:shake(SHAKE_PIXELS, SHAKE_FRAMES)
      os.rumble(1, SHAKE_FRAMES)
    end
    os.write()
  end
end

---@param theme Theme
local function banner(theme)
  local hint = theme.is_flooded and "Tap {a} to swim, hold {down} to dive"
    or "{left}{right} Run    Hold {a} to jump high"
  for _ in timer.over(BANNER_FRAMES) do
    ui.panel(BANNER_Y, 232, 48)
    ui.text(theme.title, BANNER_Y + 9, style.GOLD, 2)
    ui.text(hint, BANNER_Y + 31, style.WHITE)
  end
end

---@param course Course
---@param read_pad fun(body: Body): Pad
local function populate(course, read_pad)
  local cam = scenery.start(course.name, course.width * style.TILE)

  --- Blocks while x is far from the screen, so that most of a level costs next to nothing.
  local function doze(x)
    while not cam:sees(x, cam.y, WAKE_MARGIN) do
      os.wait(NAP_FRAMES)
    end
  end

  snd.music(course.name)
  os.thread(terrain, course)
  os.thread(hero.run, course, read_pad)
  os.thread(cameraman, cam)
  os.thread(beacon.run, course.landings[#course.landings], doze)
  for _, place in ipairs(course.embers) do
    os.thread(ember, place, doze)
  end
  for _, haunt in ipairs(course.haunts) do
    os.thread(creature.run, haunt, course.theme, doze)
  end
  os.thread(banner, course.theme)
end

local function draw_footer()
  ui.text(ui.CONTROLS, FOOTER_Y - 16, style.WHITE)
  ui.text("Level " .. series.current(), FOOTER_Y, style.MIST)
end

--- Process 1 of a level's world. The referee ends that with a score, unless the player gives up first.
---@param level Level
---@param journey Result? so far, if the level is part of one
function stage.play(level, journey)
  populate(lay_out(level), function()
    return os.read1("controller")
  end)
  os.thread(referee, journey)
  repeat
    os.write()
  until menu.pressed("start") and menu.pause(ui.menu_options({ quit = "GIVE UP", draw = draw_footer }))
  series.give_up()
end

--- Process 1 of a world in which the computer plays a level, until a button is pressed.
---@param level Level
---@return true
function stage.demonstrate(level)
  local course = lay_out(level)
  populate(course, new_pilot(course))
  os.thread(referee)
  repeat
    ui.panel(FOOTER_Y, 164, 20)
    ui.text("DEMO - press any button", FOOTER_Y + 6, style.GOLD)
    os.write()
  until menu.pressed() or menu.clicked()
  return true
end

return stage
