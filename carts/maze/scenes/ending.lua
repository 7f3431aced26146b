-- The end of a year, won or lost.

local effects = require("effects")
local highscore = require("highscore")
local menu = require("menu")
local scenery = require("scenery")
local seasons = require("seasons")
local style = require("style")

local HEADING_Y, STORY_Y, SCORE_Y, BEST_Y, HEDGEHOG_Y, PROMPT_Y = 40, 74, 98, 122, 182, 224
local DEAF_FRAMES = 30 -- so that a press meant for the game does not skip this
local FEAST = { "apple", "toadstool", "apple" }
local FEAST_GAP = 40

local function feast()
  os.thread(effects.cheer, style.MIDDLE, HEDGEHOG_Y, 2)
  while true do
    for place, name in ipairs(FEAST) do
      for side = -1, 1, 2 do
        gfx.draw(gfx.animate(name), style.MIDDLE + side * (place + 0.3) * FEAST_GAP, HEDGEHOG_Y + 4, 0, 2)
      end
    end
    os.wait(1)
  end
end

local function gloating()
  while true do
    gfx.draw(gfx.animate("fox", "move"), style.MIDDLE - 2 * FEAST_GAP, HEDGEHOG_Y, 0, 2)
    gfx.draw(gfx.animate("owl", "rest"), style.MIDDLE + 2 * FEAST_GAP, HEDGEHOG_Y, 0, 2)
    gfx.draw(gfx.animate("hedgehog", "dizzy"), style.MIDDLE, HEDGEHOG_Y, 0, 2)
    os.wait(1)
  end
end

---@param points integer
---@param is_best boolean
---@param lost_in Season? nil if the year was won
---@return boolean
return function(points, is_best, lost_in)
  local story = lost_in and ("Bramble went hungry in %s."):format(lost_in.name) or "Now Bramble can sleep until spring."
  local best = is_best and "A NEW BEST!" or ("BEST %05d"):format(highscore.best())
  gfx.layer(style.WALK_LAYER)
  snd.music("title", { pitch = lost_in and 0.75 or 1, fade = 60 })
  os.thread(scenery.night)
  os.thread(lost_in and gloating or feast)
  scenery.weather(lost_in or seasons[#seasons])
  repeat
    style.text(lost_in and "GAME OVER" or "FULL AT LAST!", style.MIDDLE, HEADING_Y, style.GOLD, 3)
    style.text(story, style.MIDDLE, STORY_Y, style.WHITE)
    style.text(("SCORE %05d"):format(points), style.MIDDLE, SCORE_Y, style.WHITE, 2)
    style.text(best, style.MIDDLE, BEST_Y, style.GOLD)
    style.text("Press {start}", style.MIDDLE, PROMPT_Y, style.MIST)
    os.wait(1)
  until os.frame() > DEAF_FRAMES and (menu.confirmed() or menu.clicked())
  return true
end
