-- The pause menu: a world of its own, drawn over the last picture of the battle.

local style = require("style")
local ui = require("ui")

local HEADING_Y, MENU_Y, CODE_Y = 64, 122, 186

local function background()
  while true do
    gfx.backdrop({ tint = 0x404050, layer = style.SKY_LAYER })
    ui.text("PAUSED", HEADING_Y, style.WHITE, 4)
    ui.text("Share this level by its code", CODE_Y, style.MIST)
    ui.text(series.current(), CODE_Y + 14, style.GOLD, 2)
    os.wait(1)
  end
end

---@return "resume"|"quit"
return function()
  snd.pause("music")
  os.thread(background)
  return ui.menu({ "RESUME", "GIVE UP" }, MENU_Y) == 1 and "resume" or "quit"
end
