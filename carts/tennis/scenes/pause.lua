-- The pause menu: a world of its own, drawn over the last picture of the match.

local style = require("style")
local ui = require("ui")

local SHADE = 0.75
local FADE_FRAMES = 8
local HEADING_Y = 80
local MENU_Y = 140

local function background()
  while true do
    gfx.backdrop({ layer = style.GROUND_LAYER })
    ui.shade(SHADE * math.min(1, os.frame() / FADE_FRAMES))
    ui.text("PAUSED", HEADING_Y, style.WHITE, 4)
    os.wait(1)
  end
end

---@return "resume"|"quit"
return function()
  -- The music belongs to the world, so it goes on again when this one ends.
  snd.pause("music")
  os.thread(background)
  return ui.menu({ "RESUME", "QUIT" }, MENU_Y) == 1 and "resume" or "quit"
end
