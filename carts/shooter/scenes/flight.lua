-- One stage, played by people or shown as the demo.

local bullets = require("bullets")
local camera = require("camera")
local effects = require("effects")
local hud = require("hud")
local menu = require("menu")
local ship = require("ship")
local style = require("style")
local team = require("team")
local timer = require("timer")
local ui = require("widgets")

---@class Stage
---@field name string
---@field brief string
---@field music string
---@field power integer the least that a ship starts with
---@field scenery fun() a process that draws the background for ever
---@field script fun() sends the foes, and returns after the last

---@alias Outcome "won"|"lost"|"quit"

local FADE_FRAMES, QUAKE_FRAMES, LAST_LOOK_FRAMES, DEMO_FRAMES = 20, 18, 70, 1800
local LIFE_BONUS = 2000
local CONTROLS_FRAMES, CONTROLS_HEIGHT = 240, 16

local flight = {}

local function shaker()
  local cam = camera.new { layers = { style.SCENERY_LAYER, style.PLAY_LAYER, style.EFFECT_LAYER } }
  while true do
    for _, pixels in ipairs(os.read("quake")) do
      cam:shake(pixels, QUAKE_FRAMES)
    end
    os.write()
  end
end

local function fade_in()
  for t in timer.over(FADE_FRAMES) do
    ui.shade(0, style.HEIGHT, 1 - t)
  end
end

local function draw_controls()
  ui.shade(style.HEIGHT - CONTROLS_HEIGHT, CONTROLS_HEIGHT, 0.7)
  ui.text(ui.CONTROLS, style.HEIGHT - CONTROLS_HEIGHT + 4, style.WHITE)
end

--- Runs the stage's script, and ends the world when the sky is clear.
---@param stage Stage
---@param players Player[]
local function direct(stage, players)
  stage.script()
  repeat
    os.wait(1)
  until not os.read1("foe")
  effects.shockwave { x = style.WIDTH, y = style.HEIGHT / 2 }
  os.wait(LAST_LOOK_FRAMES)
  if team.is_beaten(players) then return end
  for _, player in ipairs(players) do
    player.score = player.score + LIFE_BONUS * player.lives
  end
  snd.play("prize")
  hud.announce("STAGE CLEAR", LIFE_BONUS .. " points for each ship", style.LIME)
  if not team.is_beaten(players) then os.exit("done", "won") end
end

--- Ends the world when no ship is left.
---@param players Player[]
local function mourn(players)
  repeat
    os.wait(1)
  until team.is_beaten(players)
  os.wait(LAST_LOOK_FRAMES)
  os.exit("done", "lost")
end

---@param stage Stage
---@param players Player[]
---@param rumbles boolean
local function begin(stage, players, rumbles)
  bullets.speed = players[1].difficulty.bullet_speed
  snd.music(stage.music, { volume = style.MUSIC_VOLUME })
  os.thread(stage.scenery)
  os.thread(shaker)
  for _, player in ipairs(players) do
    os.thread(ship.run, player, rumbles)
  end
  os.thread(direct, stage, players)
  os.thread(mourn, players)
  os.thread(hud.run, players)
  os.thread(hud.announce, stage.name, stage.brief, style.AMBER)
  os.thread(fade_in)
end

---@param stage Stage
---@param players Player[]
---@return Outcome
function flight.play(stage, players)
  begin(stage, players, true)
  repeat
    if os.frame() < CONTROLS_FRAMES then draw_controls() end
    os.wait(1)
  until menu.pressed("start") and menu.pause(ui.styled { y = 130, draw = draw_controls })
  return "quit"
end

---@param stage Stage
---@param players Player[]
---@return Outcome
function flight.demo(stage, players)
  begin(stage, players, false)
  repeat
    ui.text("DEMO - press any button", style.HEIGHT - 26, style.WHITE)
    os.wait(1)
  until menu.pressed() or menu.clicked() or os.frame() == DEMO_FRAMES
  return "quit"
end

return flight
