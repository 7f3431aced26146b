-- The referee, as a process: it keeps and shows the score, and ends the level with { finished, points, hearts }.

local ease = require("ease")
local hero = require("hero")
local style = require("style")
local timer = require("timer")
local ui = require("widgets")

local HEART_POINTS, PAR_SECONDS, SECOND_POINTS = 100, 60, 5
local VERDICT_FRAMES, DROP_FRAMES, VERDICT_Y, VERDICT_WIDTH = 130, 25, 48, 232
local BAR_Y, HEART_GAP, EMBERS_X, MARGIN = 12, 14, 68, 8
local RIGHT = { align = "right", scale = 2, shadow = style.INK }
local LARGE = { scale = 2, shadow = style.INK }

---@class Tally
---@field carried integer points from earlier levels, which are shown but are no part of this one's score
---@field points integer
---@field embers integer
---@field hearts integer

--- Counts what happened in the last frame, and draws the totals.
---@param tally Tally
local function keep(tally)
  for _, points in ipairs(os.read("points")) do
    tally.points = tally.points + points
  end
  tally.embers = tally.embers + #os.read("ember")
  tally.hearts = tally.hearts - #os.read("hurt")

  for heart = 1, hero.HEARTS do
    gfx.draw(gfx.sprite("heart", heart <= tally.hearts and 1 or 2), heart * HEART_GAP, BAR_Y)
  end
  gfx.draw("ember", EMBERS_X, BAR_Y - 1)
  gfx.text(tostring(tally.embers), EMBERS_X + 10, BAR_Y - 7, style.GOLD, LARGE)
  gfx.text(tostring(tally.carried + tally.points), style.WIDTH - MARGIN, BAR_Y - 7, style.WHITE, RIGHT)
end

---@param tally Tally
---@param heading string
---@param color integer
---@param detail string
local function announce(tally, heading, color, detail)
  for _, frame in timer.over(VERDICT_FRAMES) do
    local y = ease.lerp(-VERDICT_Y, VERDICT_Y, ease.out_back(frame / DROP_FRAMES))
    keep(tally)
    ui.panel(y, VERDICT_WIDTH, 54)
    ui.text(heading, y + 10, color, 2)
    ui.text(detail, y + 35, style.WHITE)
  end
end

---@param journey Result?
return function(journey)
  gfx.layer(style.TEXT_LAYER)
  local tally = { carried = journey and journey.points or 0, points = 0, embers = 0, hearts = hero.HEARTS }
  while tally.hearts > 0 and not os.read1("lit") do
    keep(tally)
    if journey then
      journey.unfinished = tally.points
    end
    os.write()
  end
  local is_finished = tally.hearts > 0
  snd.music(is_finished and "win" or "lose", { loop = false })
  if is_finished then
    local for_hearts, for_time = tally.hearts * HEART_POINTS, math.max(0, PAR_SECONDS - os.time()) * SECOND_POINTS
    tally.points = tally.points + for_hearts + for_time
    announce(tally, "BEACON LIT!", style.GOLD, ("Hearts +%d    Speed +%d"):format(for_hearts, for_time))
  else
    announce(tally, "OUT OF HEARTS", style.PINK, "The beacon stays dark")
  end
  os.exit("done", { is_finished, tally.points, tally.hearts })
end
