-- The title screen, which introduces the cast. Left alone, it asks for a demo.

local adder = require("chasers.adder")
local chasers = require("chasers")
local compass = require("compass")
local highscore = require("highscore")
local menu = require("menu")
local scenery = require("scenery")
local seasons = require("seasons")
local style = require("style")

local LOGO_Y, TAGLINE_Y, MENU_Y, CAST_Y, CAPTION_Y, HELP_Y = 40, 76, 96, 190, 206, 241
local CAST_LEFT, CAST_GAP = 52, 86
local ADDER_LENGTH = 45
local HELP_BAND = 0x343062
local IDLE_FRAMES = 600

---@param place integer from 1 at the left
---@param name string
---@param habit string
---@param draw fun(x: number)
local function introduce(place, name, habit, draw)
  local x = CAST_LEFT + (place - 1) * CAST_GAP
  while true do
    draw(x)
    style.text(name:upper(), x, CAPTION_Y, style.GOLD)
    style.text(habit, x, CAPTION_Y + 10, style.MIST)
    os.wait(1)
  end
end

---@param x number
local function draw_adder(x)
  local head, trail = x + ADDER_LENGTH // 2, {}
  for index = 1, ADDER_LENGTH do
    trail[index] = { x = head - index, y = CAST_Y + 2 * math.sin((index - os.frame()) / 6) }
  end
  adder.draw_along({ spr = gfx.animate("adder", "move"), x = head, y = CAST_Y }, trail, compass.right)
end

local function cast()
  for place, kind in ipairs(chasers) do
    os.thread(introduce, place, kind.name, kind.habit, kind == adder and draw_adder or function(x)
      gfx.draw(gfx.animate(kind.name, "move"), x, CAST_Y)
    end)
  end
  introduce(#chasers + 1, "toadstool", "lets you bowl\nthem over", function(x)
    gfx.draw(gfx.animate("hedgehog", "side"), x - 14, CAST_Y)
    gfx.draw(gfx.animate("toadstool"), x + 14, CAST_Y)
  end)
end

local function lettering()
  local best = ("BEST %05d"):format(highscore.best())
  while true do
    gfx.draw("logo", style.MIDDLE, LOGO_Y + 2 * math.sin(os.clock() * 2))
    style.text("One hungry hedgehog, and every maze a number", style.MIDDLE, TAGLINE_Y, style.WHITE)
    gfx.rect(0, HELP_Y - 3, style.WIDTH, style.HEIGHT, HELP_BAND)
    style.text("{dpad} Steer    {a} Choose    {start} Pause", style.MIDDLE, HELP_Y, style.WHITE)
    style.text(best, 8, 6, style.GOLD, 1, "left")
    os.wait(1)
  end
end

---@param reached integer the season from which the player may continue
---@return "play"|"continue"|"mazes"|"demo"
return function(reached)
  gfx.layer(style.WALK_LAYER)
  snd.music("title")
  os.thread(scenery.night)
  scenery.weather(seasons[reached])
  os.thread(cast)
  os.thread(lettering)

  local rows, choices = { "PLAY", "MAZES" }, { "play", "mazes" }
  if reached > 1 then
    table.insert(rows, 2, "GO TO " .. seasons[reached].name:upper())
    table.insert(choices, 2, "continue")
  end
  local row = menu.choose(rows, {
    y = MENU_Y, idle = IDLE_FRAMES, cursor = "apple", color = style.GOLD, dim = style.MIST, shadow = style.INK,
    move_sound = "move", choose_sound = "choose",
  })
  return choices[row] or "demo"
end
