-- Starts each life, keeps the score, and ends the level with { won, points }.

local Chaser = require("chasers.chaser")
local chasers = require("chasers")
local ease = require("ease")
local hedgehog = require("hedgehog")
local highscore = require("highscore")
local style = require("style")
local timer = require("timer")

local LIVES, LIFE_POINTS = 3, 500
local CHASER_GAP = 80
local READY_FRAMES, SHOCK_FRAMES, FAINT_FRAMES, VERDICT_FRAMES = 70, 30, 60, 170
local BAR_HEIGHT, BANNER_Y, BANNER_HEIGHT = 13, 50, 48

---@class Tally
---@field lives integer
---@field points integer

---@param maze Maze
---@param tally Tally
---@param year Year
local function scoreboard(maze, tally, year)
  local best = highscore.best()
  while true do
    for _, points in ipairs(os.read("points")) do
      tally.points = tally.points + points
    end
    year.unfinished = tally.points
    local total = year.points + tally.points
    gfx.rect(0, 0, style.WIDTH, BAR_HEIGHT, style.INK, { layer = style.TEXT_LAYER })
    style.text(("SCORE %05d"):format(total), 8, 3, style.WHITE, 1, "left")
    style.text(("BEST %05d"):format(best), 92, 3, style.MIST, 1, "left")
    style.text(maze.season.name:upper(), style.MIDDLE, 3, style.GOLD)
    gfx.draw({ spr = "berry", x = 344, y = 6, layer = style.TEXT_LAYER })
    style.text(tostring(#os.read("left")), 352, 3, style.WHITE, 1, "left")
    for life = 1, tally.lives do
      gfx.draw({ spr = "heart", x = style.WIDTH - 12 * life, y = 7, layer = style.TEXT_LAYER })
    end
    os.wait(1)
  end
end

---@param heading string
---@param detail string
---@param frames integer
local function banner(heading, detail, frames)
  for frame = 1, frames do
    local width = style.WIDTH * ease.out_quad(frame / 10)
    local options = { alpha = 0.85, layer = style.TEXT_LAYER }
    gfx.rect(style.MIDDLE - width / 2, BANNER_Y, width, BANNER_HEIGHT, style.INK, options)
    style.text(heading, style.MIDDLE, BANNER_Y + 7, style.GOLD, 3)
    style.text(detail, style.MIDDLE, BANNER_Y + 35, style.WHITE)
    os.wait(1)
  end
end

--- A world that holds the picture still, so that the player sees who caught them.
---@param place { x: number, y: number }
local function shock(place)
  snd.play("caught")
  os.rumble(1, SHOCK_FRAMES)
  for t in timer.over(SHOCK_FRAMES, ease.out_quad) do
    gfx.backdrop({ flash = ease.mix(0x602030, 0, t) })
    gfx.circle(place.x, place.y, ease.lerp(60, 20, t), style.WHITE, { outline = 2 })
  end
end

---@param place { x: number, y: number }
---@param frames integer
local function faint(place, frames)
  snd.play("faint")
  for _ in timer.over(frames) do
    gfx.draw(gfx.animate("hedgehog", "dizzy"), place.x, place.y)
  end
end

--- Blocks for as long as a life lasts.
---@param maze Maze
---@param read_pad fun(): table
---@return { x: number, y: number }? place where the hedgehog was caught, or nil if it ate everything
local function live(maze, read_pad)
  os.thread(hedgehog, maze, read_pad)
  for index, burrow in ipairs(maze:corners(0)) do
    os.thread(Chaser.run, chasers[index], burrow, maze.season.pace, index * CHASER_GAP)
  end
  repeat
    os.wait(1)
  until os.read1("caught") or os.read1("won")
  return os.read1("caught")
end

---@param maze Maze
---@param read_pad fun(): table
---@param year Year? whose points are shown, but are no part of this garden's score
return function(maze, read_pad, year)
  local tally = { lives = LIVES, points = 0 } ---@type Tally
  os.thread(scoreboard, maze, tally, year or { points = 0, unfinished = 0 })
  snd.music(nil)
  snd.play("ready")
  os.thread(banner, maze.season.name:upper(), "Steer with {dpad} and eat every berry!", READY_FRAMES)
  for _ in timer.over(READY_FRAMES) do
    gfx.draw(gfx.animate("hedgehog", "down"), maze.start.x, maze.start.y - 1)
  end

  while tally.lives > 0 do
    local place = live(maze, read_pad)
    if not place then
      local bonus = tally.lives * LIFE_POINTS
      os.write("points", bonus)
      snd.music("win", { loop = false })
      banner("ALL EATEN!", ("%d for the hearts that you kept"):format(bonus), VERDICT_FRAMES)
      os.exit("done", { true, tally.points })
    end
    snd.music(nil)
    os.run(shock, place)
    tally.lives = tally.lives - 1
    os.thread(faint, place, FAINT_FRAMES + (tally.lives == 0 and VERDICT_FRAMES or 0))
    os.wait(FAINT_FRAMES)
  end
  snd.play("lose")
  banner("CAUGHT!", ("%d left to eat"):format(#os.read("left")), VERDICT_FRAMES)
  os.exit("done", { false, tally.points })
end
