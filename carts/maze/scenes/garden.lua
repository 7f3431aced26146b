-- A garden: one level, as a world. Its processes talk through these keys:
--
--   key          written by            value
--   "hedgehog"   the hedgehog          a Sighting, every frame
--   "food"       anything to eat       its Food, every frame
--   "left"       what must be eaten    the same
--   "danger"     a chaser              each circle of it that can be touched, every frame
--   "landing"    the owl               the room that it is flying to
--   "quake"      the boar              true, as it hits a hedge
--   "points"     whatever scores       how many
--   "caught"     the hedgehog          where, once
--   "won"        the hedgehog          true, once

local camera = require("camera")
local food = require("food")
local levels = require("levels")
local Maze = require("maze")
local menu = require("menu")
local pilot = require("pilot")
local referee = require("referee")
local scenery = require("scenery")
local style = require("style")

local QUAKE_PIXELS, QUAKE_FRAMES = 2, 10
local CODE_Y, DEMO_BAR_HEIGHT = 206, 12

local garden = {}

local function shaker()
  local view = camera.new({ layers = { style.GROUND_LAYER, style.FOOD_LAYER, style.WALK_LAYER } })
  while true do
    if os.read1("quake") then
      view:shake(QUAKE_PIXELS, QUAKE_FRAMES)
    end
    os.wait(1)
  end
end

---@param level Level
---@param read_pad fun(): table
---@param year Year?
local function plant(level, read_pad, year)
  local maze = Maze.new(level)
  os.thread(scenery.garden, maze)
  os.thread(shaker)
  gfx.layer(style.FOOD_LAYER)
  food.scatter(maze)
  gfx.layer(style.WALK_LAYER)
  os.thread(referee, maze, read_pad, year)
end

local function show_code()
  style.text("Share this maze by its code", style.MIDDLE, CODE_Y, style.MIST)
  style.text(assert(series.current()), style.MIDDLE, CODE_Y + 13, style.WHITE, 2)
end

--- Process 1 of a level's world. The referee ends that with a score, unless the player gives up first.
---@param level Level
---@param year Year? so far, if the garden is part of one
function garden.play(level, year)
  plant(level, function()
    return os.read1("controller")
  end, year)
  local pause = { quit = "GIVE UP", draw = show_code, cursor = "apple", move_sound = "move", color = style.GOLD }
  repeat
    os.wait(1)
  until menu.pressed("start") and menu.pause(pause)
  series.give_up()
end

--- A world in which the computer plays a new maze, until a button is pressed.
---@return boolean
function garden.demonstrate()
  plant(levels.generate({ season = levels.SEASON_NAMES[math.random(#levels.SEASON_NAMES)] }), pilot)
  local top = style.HEIGHT - DEMO_BAR_HEIGHT
  repeat
    gfx.rect(0, top, style.WIDTH, DEMO_BAR_HEIGHT, style.INK, { alpha = 0.85, layer = style.TEXT_LAYER })
    style.text("DEMO - press any button", style.MIDDLE, top + 2, style.GOLD)
    os.wait(1)
  until menu.pressed() or menu.clicked()
  return true
end

return garden
