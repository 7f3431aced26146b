-- The end of a campaign, with fireworks if all of it was won.

local effects = require("effects")
local highscore = require("highscore")
local menu = require("menu")
local scenery = require("scenery")
local style = require("style")
local themes = require("themes")
local timer = require("timer")
local ui = require("widgets")

local PANEL_Y, PANEL_HEIGHT = 56, 140
local MEDAL, MEDAL_GAP = 11173, 26
local ENTRANCE_FRAMES = 40 -- buttons are ignored for this long, so that a late shot does not skip the screen
local FIREWORK_FRAMES = 9

---@param colors integer[]
local function firework(colors)
  effects.burst(math.random(style.WIDTH), math.random(style.GROUND_Y), colors[math.random(#colors)], 2)
end

---@param result Result
local function draw_medals(result)
  for stage = 1, result.stages do
    local x = style.MIDDLE + (stage - (result.stages + 1) / 2) * MEDAL_GAP
    local tint = stage <= result.won and style.GOLD or style.SLATE
    gfx.draw({ spr = gfx.invader(MEDAL), x = x, y = PANEL_Y + 62, sx = 3, tint = tint, layer = style.TEXT_LAYER })
  end
end

---@param result Result
---@return true
return function(result)
  local theme, is_won = themes[result.theme], result.won == result.stages
  os.thread(scenery, theme)
  if is_won then
    snd.music("title")
    timer.every(FIREWORK_FRAMES, firework, theme.colors)
  end
  repeat
    ui.band(PANEL_Y, PANEL_HEIGHT)
    ui.text(is_won and "VICTORY!" or "GAME OVER", PANEL_Y + 12, is_won and style.GREEN or style.RED, 4)
    draw_medals(result)
    ui.text(result.points .. " POINTS", PANEL_Y + 82, style.WHITE, 2)
    ui.text(result.is_best and "A new best!" or "Your best is " .. highscore.best(), PANEL_Y + 104, style.GOLD)
    ui.text("Press {start}", PANEL_Y + 122, style.MIST)
    os.wait(1)
  until os.frame() > ENTRANCE_FRAMES and (menu.confirmed() or menu.clicked())
  return true
end
