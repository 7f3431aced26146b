-- The scores: over a flight home with fireworks, or over the picture of the defeat.

local effects = require("effects")
local menu = require("menu")
local parade = require("parade")
local sea = require("stages.sea")
local style = require("style")
local timer = require("timer")
local ui = require("widgets")

local DEAF_FRAMES = 45 -- so that a late press of the fire button does not skip the screen
local HEADING_Y, STORY_Y, SCORE_Y, ROW_HEIGHT, RECORD_Y, PROMPT_Y, PARADE_Y = 44, 88, 132, 22, 184, 226, 160
local FIREWORK_FRAMES = 8

local function firework()
  effects.sparks({ x = math.random(style.WIDTH), y = math.random(20, 110) }, 160, 5)
end

---@param players Player[]
local function celebrate(players)
  os.thread(sea.scenery)
  timer.every(FIREWORK_FRAMES, firework)
  for _, player in ipairs(players) do
    os.thread(parade, player, PARADE_Y)
  end
end

---@param won boolean
---@param players Player[]
---@param is_record boolean
---@return true
return function(won, players, is_record)
  snd.music(won and "victory" or "defeat", { loop = false, volume = style.MUSIC_VOLUME })
  if won then celebrate(players) end
  repeat
    if not won then gfx.backdrop { tint = style.SLATE } end
    ui.heading(won and "VICTORY" or "GAME OVER", HEADING_Y, won and style.AMBER or style.RED, 2)
    ui.text(won and "The Warden has fallen, and the sky is open." or "The blockade holds.", STORY_Y, style.WHITE)
    for row, player in ipairs(players) do
      ui.heading(("%dP %07d"):format(player.number, player.score), SCORE_Y + (row - 1) * ROW_HEIGHT, player.color)
    end
    if is_record then ui.heading("NEW BEST", RECORD_Y, style.CYAN) end
    local listens = os.frame() >= DEAF_FRAMES
    if listens then ui.text("Press {start}", PROMPT_Y, style.WHITE) end
    os.wait(1)
  until listens and (menu.pressed("start") or menu.clicked())
  return true
end
