-- The bar at the top of the screen, and announcements.

local ease = require("ease")
local highscore = require("highscore")
local style = require("style")
local team = require("team")
local timer = require("timer")
local ui = require("widgets")

local BAR_HEIGHT = 15
local PANEL_X = { 4, 286 }
local LIVES_X, BOMBS_X, POWER_X = 72, 102, 130 -- from a panel's left
local GAUGE_X, GAUGE_Y, GAUGE_WIDTH = 124, 242, 200
local BANNER_Y, BANNER_HEIGHT, BANNER_FRAMES, UNFOLD_FRAMES = 62, 42, 110, 10

local hud = {}

---@param player Player
local function draw_panel(player)
  local x = PANEL_X[player.number]
  gfx.text(("%dP %07d"):format(player.number, player.score), x, 3, player.lives > 0 and player.color or style.SLATE)
  gfx.draw("life", x + LIVES_X, 7)
  gfx.text(tostring(player.lives), x + LIVES_X + 10, 3, style.WHITE)
  gfx.draw("charge", x + BOMBS_X, 7)
  gfx.text(tostring(player.bombs), x + BOMBS_X + 9, 3, style.WHITE)
  for level = 1, team.MAX_POWER do
    local height = 1 + 2 * level
    gfx.rect(x + POWER_X + 5 * (level - 2), 12 - height, 4, height, level <= player.power and style.CYAN or style.SLATE)
  end
end

---@param share number
local function draw_gauge(share)
  gfx.rect(GAUGE_X - 2, GAUGE_Y - 2, GAUGE_WIDTH + 4, 8, style.INK)
  gfx.rect(GAUGE_X - 2, GAUGE_Y - 2, GAUGE_WIDTH + 4, 8, style.SLATE, { outline = 1 })
  gfx.rect(GAUGE_X, GAUGE_Y, GAUGE_WIDTH * share, 4, style.RED)
  gfx.rect(GAUGE_X, GAUGE_Y, GAUGE_WIDTH * share, 1, style.AMBER)
end

---@param players Player[]
function hud.run(players)
  gfx.layer(style.TEXT_LAYER)
  local best = ("BEST %07d"):format(highscore.best(players[1].difficulty.best_name))
  while true do
    ui.shade(0, BAR_HEIGHT, 0.7)
    ui.text(best, 3, style.MIST)
    for _, player in ipairs(players) do
      draw_panel(player)
    end
    local boss = os.read1("boss")
    if boss then draw_gauge(boss) end
    os.write()
  end
end

--- Shows a banner, and blocks until it has gone.
---@param heading string
---@param text string
---@param color integer
function hud.announce(heading, text, color)
  for _, frame in timer.over(BANNER_FRAMES) do
    local open = ease.out_quad(math.min(frame, BANNER_FRAMES - frame) / UNFOLD_FRAMES)
    ui.shade(BANNER_Y - open * BANNER_HEIGHT / 2, open * BANNER_HEIGHT, 0.65)
    if open == 1 then
      ui.heading(heading, BANNER_Y - 16, color)
      ui.text(text, BANNER_Y + 5, style.WHITE)
    end
  end
end

return hud
