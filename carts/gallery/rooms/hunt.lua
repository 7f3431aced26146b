-- A game: find the wanted invader among others that grow more like it, before the time runs out.
--
--   key        written by       value
--   "shot"     the sight        its place, when it fires
--   "wanted"   that suspect     itself, every frame
--   "caught"   that suspect     true, when it is shot
--   "mistake"  any other        true, when it is shot

local camera = require("camera")
local highscore = require("highscore")
local menu = require("menu")
local sight = require("sight")
local style = require("style")
local suspects = require("suspects")
local timer = require("timer")
local ui = require("widgets")

local NAME = "HUNT"
local DIFFERENCES = { 7, 6, 5, 4, 3, 3, 2, 1 } -- in bits, by round
local SUSPECTS_A_ROUND = 4
local START_FRAMES, BONUS_FRAMES, PENALTY_FRAMES, REST_FRAMES = 20 * 60, 6 * 60, 4 * 60, 24
local HURRY_FRAMES = 5 * 60
local ROUND_POINTS, POINTS_A_SECOND = 100, 10
local POSTER_LEFT, POSTER_TOP, POSTER_WIDTH, POSTER_HEIGHT = 8, 26, 88, 200
local VERDICT_FRAMES = 40 -- buttons are ignored for this long, so that a late shot does not skip the verdict
local PAUSE = { color = style.GOLD, dim = style.MIST, move_sound = "move", choose_sound = "choose" }

---@class Hunt
---@field wanted integer
---@field caught integer
---@field frames_left integer
---@field points integer

---@param text string|number
---@param y number
---@param color integer
---@param scale integer?
local function poster_text(text, y, color, scale)
  gfx.text(text, POSTER_LEFT + POSTER_WIDTH // 2 + 1, POSTER_TOP + y, color, { align = "center", scale = scale })
end

---@param hunt Hunt
local function draw_poster(hunt)
  gfx.rect(POSTER_LEFT, POSTER_TOP, POSTER_WIDTH, POSTER_HEIGHT, style.PANEL)
  gfx.rect(POSTER_LEFT + 10, POSTER_TOP + 30, POSTER_WIDTH - 20, POSTER_WIDTH - 20, style.INK)
  gfx.draw(gfx.invader(hunt.wanted), POSTER_LEFT + POSTER_WIDTH // 2, POSTER_TOP + 64, 0, 10)
  poster_text("WANTED", 9, style.GOLD, 2)
  poster_text("No. " .. hunt.wanted, 104, style.MIST)
  poster_text("SECONDS", 144, style.MIST)
  poster_text(math.ceil(hunt.frames_left / 60), 160, hunt.frames_left > HURRY_FRAMES and style.WHITE or style.CORAL, 4)
  os.post("status", ("caught %d of %d    %d points"):format(hunt.caught, #DIFFERENCES, hunt.points))
end

--- Plays the rounds, and ends the world with the Hunt.
---@param gunner Gunner
local function referee(gunner)
  local hunt = { wanted = 0, caught = 0, frames_left = START_FRAMES, points = 0 } ---@type Hunt
  local view = camera.new({ layers = { style.EXHIBIT_LAYER } })
  os.thread(sight.run, gunner)
  snd.music("chase")
  for round, difference in ipairs(DIFFERENCES) do
    hunt.wanted = suspects.gather(round * SUSPECTS_A_ROUND, difference)
    while not os.read1("caught") do
      if os.read1("mistake") then
        hunt.frames_left = hunt.frames_left - PENALTY_FRAMES
        view:shake(3, 12)
        snd.play("wrong")
      end
      hunt.frames_left = math.max(0, hunt.frames_left - 1)
      draw_poster(hunt)
      os.write("done", hunt.frames_left == 0 and hunt or nil)
    end
    hunt.caught, hunt.points = round, hunt.points + ROUND_POINTS + POINTS_A_SECOND * (hunt.frames_left // 60)
    hunt.frames_left = hunt.frames_left + BONUS_FRAMES
    snd.play("choose")
    for _ in timer.over(REST_FRAMES) do
      draw_poster(hunt)
    end
  end
  draw_poster(hunt)
  os.exit("done", hunt)
end

--- A hunt, unless the player quits it.
---@return "quit"
local function play()
  os.thread(referee, sight.player())
  repeat
    ui.bars(NAME, { "{start} Pause", "Click the wanted one, or aim with {dpad} and shoot with {a}" })
    os.wait(1)
  until ui.pressed("start") and menu.pause(PAUSE)
  return "quit"
end

---@param hunt Hunt
local function verdict(hunt)
  local is_won, is_best = hunt.caught == #DIFFERENCES, highscore.submit(hunt.points)
  local function line(text, y, color, scale)
    gfx.text(text, style.WIDTH // 2, y, color, { align = "center", scale = scale, markup = true, shadow = style.INK })
  end
  snd.music(is_won and "triumph" or nil, { loop = false })
  os.post("sound", not is_won and "lose" or nil)
  repeat
    gfx.backdrop({ tint = style.EDGE })
    line(is_won and "ALL CAUGHT!" or "IT GOT AWAY", 66, is_won and style.CYAN or style.CORAL, 4)
    line(hunt.points .. " POINTS", 122, style.WHITE, 2)
    line(is_best and "A new best!" or "Your best is " .. highscore.best(), 148, style.GOLD)
    line("Click, or press {start}", 180, style.MIST)
    os.wait(1)
  until os.frame() > VERDICT_FRAMES and (menu.confirmed() or menu.clicked())
end

local function run()
  local hunt = os.run(play)
  if hunt ~= "quit" then
    os.run(verdict, hunt)
  end
end

--- Has the computer hunt, until a button is pressed.
local function demonstrate()
  os.thread(referee, sight.computer)
  repeat
    ui.bars(NAME .. " - DEMO", { "Click, or press any button" })
    os.wait(1)
  until menu.pressed() or menu.clicked()
  return true
end

local ABOUT = "Find the wanted one among its look-alikes,\neight times, against the clock."
return { name = NAME, about = ABOUT, emblem = 23467, run = run, demonstrate = demonstrate }
