-- The title screen. Left alone, it asks for a demo.

local gate = require("scenes.gate")
local highscore = require("highscore")
local runs = require("runs")
local style = require("style")
local transition = require("transition")
local ui = require("ui")
local words = require("words")

local IDLE_FRAMES, LOGO_Y, WICK_X = 720, 28, 276

local function draw()
  local layer = style.HUD_LAYER
  gfx.draw({ spr = "logo", x = style.MIDDLE, y = LOGO_Y, layer = layer })
  gfx.draw({ spr = gfx.animate("flame"), x = WICK_X + 1, y = LOGO_Y - 18, layer = layer })
  style.glow(WICK_X, LOGO_Y - 14, 34, 0x704018, layer)
  style.text(words.get("tagline"), style.MIDDLE, 52, style.WHITE, { layer = layer })
  if highscore.best() > 0 then
    style.text(words.get("best", highscore.best()), style.MIDDLE, 218, style.GOLD, { layer = layer })
  end
  style.text(words.get("title_legend"), style.MIDDLE, 236, style.WHITE, { layer = layer })
end

---@return "continue"|"new"|"choose"|"demo"
return function()
  snd.music("title")
  os.thread(gate, "night")
  transition.show("fade")
  local choices = { "new", "choose", "language" }
  local row = 1 ---@type integer?
  if runs.load() then
    table.insert(choices, 1, "continue")
  end
  while true do
    local rows = {}
    for place, choice in ipairs(choices) do
      rows[place] = words.get(choice)
    end
    row = ui.list(rows, {
      y = 146 - 10 * #rows, w = 132, chosen = row, cancel = false, idle = IDLE_FRAMES, draw = draw,
    })
    if choices[row] ~= "language" then
      return choices[row] --[[@as "continue"|"new"|"choose"]] or "demo"
    end
    words.next_language()
  end
end
