-- Keeps the points and the lives, shows them, and ends the battle with its score: whether it was won, and the points.

local ship = require("ship")
local style = require("style")
local timer = require("timer")
local ui = require("widgets")

local LIVES = 3
local RESPAWN_FRAMES = 60
local LIFE_BONUS = 100
local INTRO_FRAMES, VERDICT_FRAMES = 80, 130
local BAR_HEIGHT, BANNER_Y, BANNER_HEIGHT = 17, 128, 50

---@param theme Theme
---@param points integer
---@param lives integer
local function draw_status(theme, points, lives)
  ui.band(0, BAR_HEIGHT)
  ui.label("SCORE", 8, 5, style.MIST)
  ui.label(("%05d"):format(points), 44, 5, style.WHITE)
  ui.text(theme.name, 5, style.MIST)
  for life = 1, LIVES do
    local tint = life > lives and style.SLATE or nil
    gfx.draw({ spr = "heart", x = style.WIDTH - 13 * life, y = 8, tint = tint, layer = style.TEXT_LAYER })
  end
end

---@param heading string
---@param color integer
---@param note string
local function draw_banner(heading, color, note)
  ui.band(BANNER_Y, BANNER_HEIGHT)
  ui.text(heading, BANNER_Y + 7, color, 3)
  ui.text(note, BANNER_Y + 36, style.WHITE)
end

---@param theme Theme
---@param read_pad function
---@param campaign Result? what came before, which is shown but is no part of this battle's score
return function(theme, read_pad, campaign)
  local earlier = campaign and campaign.points or 0
  local greeting = campaign and ("BATTLE %d OF %d"):format(campaign.won + 1, campaign.stages) or "GET READY"
  local points, lives = 0, LIVES
  os.thread(ship.run, theme, read_pad)
  repeat
    if os.frame() < INTRO_FRAMES then
      draw_banner(greeting, style.GOLD, ui.CONTROLS)
    end
    draw_status(theme, earlier + points, lives)
    os.wait(1)
    for _, award in ipairs(os.read("points")) do
      points = points + award
    end
    if campaign then
      campaign.unfinished = points
    end
    if os.read1("ship lost") then
      lives = lives - 1
      if lives > 0 then
        timer.after(RESPAWN_FRAMES, ship.run, theme, read_pad)
      end
    end
  until lives == 0 or os.read1("landed") or os.read1("beaten")

  local is_won = lives > 0 and not os.read1("landed")
  local bonus = is_won and lives * LIFE_BONUS or 0
  snd.music(nil)
  snd.play(is_won and "win" or "lose")
  for _ = 1, VERDICT_FRAMES do
    if is_won then
      draw_banner("CLEARED!", style.GREEN, ("%d x %d for the ships that are left"):format(lives, LIFE_BONUS))
    else
      draw_banner("DEFEATED", style.RED, lives == 0 and "That was your last ship" or "The invaders have landed")
    end
    draw_status(theme, earlier + points + bonus, lives)
    os.write("over", true)
  end
  os.exit("done", { is_won, points + bonus })
end
