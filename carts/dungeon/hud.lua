-- All that lies over the dungeon: hearts, oil, the minimap, a line of advice, and a row of buttons.

local Layout = require("layout")
local minimap = require("minimap")
local runs = require("runs")
local style = require("style")
local ui = require("ui")
local words = require("words")

local BAR_Y, CAPTION_Y, HEADING_Y = 236, 218, 4
local MAP = { x = 366, y = 2, w = 80, h = 70 }
local OIL_WIDTH, CAPTION_FRAMES, HEADING_FRAMES = 48, 240, 110
local BUTTONS = { "bag", "wait", "potion", "map", "pause" }
local BUTTON_WIDTH = style.WIDTH // #BUTTONS

local hud = {}

--- The command that a click at a point of the screen gives, if it is on a button or the minimap.
---@param x integer
---@param y integer
---@return string?
function hud.command_at(x, y)
  if y >= BAR_Y - 4 then
    return BUTTONS[math.min(x // BUTTON_WIDTH + 1, #BUTTONS)]
  end
  return x >= MAP.x and y < MAP.y + MAP.h and "map" or nil
end

---@param run Run
local function draw_status(run)
  for heart = 1, run.hero.most_hearts do
    local beat = run.hero.hearts <= 2 and heart <= run.hero.hearts and os.frame() // 12 % 2 or 0
    gfx.draw(gfx.sprite("heart", heart <= run.hero.hearts and 1 or 2), 13 * heart - 1, 11 - beat)
  end
  gfx.draw("icon/lantern", 12, 27)
  gfx.rect(21, 23, OIL_WIDTH + 4, 9, style.INK)
  gfx.rect(23, 25, OIL_WIDTH, 5, 0x40345C)
  local width = OIL_WIDTH * run.oil // runs.FULL_OIL
  gfx.rect(23, 25, width, 5, run.oil <= runs.FULL_OIL // 4 and style.RED or 0xF8A838)
  gfx.rect(23, 25, width, 1, 0xFFF3A8)
  gfx.rect(12, 39, 12 + gfx.measure(tostring(run.gold)), 11, style.INK)
  gfx.draw("coin", 12, 44)
  style.text(tostring(run.gold), 21, 41, style.WHITE, { align = "left" })
  if run.has_key then
    gfx.draw("icon/key", 52, 43)
  end
end

---@param run Run
local function draw_buttons(run)
  local mouse = os.read1("mouse")
  local pointed = hud.command_at(mouse.x, mouse.y)
  gfx.rect(0, BAR_Y, style.WIDTH, style.HEIGHT - BAR_Y, style.INK, { alpha = 0.85 })
  for place, name in ipairs(BUTTONS) do
    local text, color = words.get("button_" .. name, run.bag.potion or 0), name == pointed and style.GOLD or style.WHITE
    style.text(text, (place - 0.5) * BUTTON_WIDTH, BAR_Y + 4, color)
  end
end

---@param text string
---@param y integer
---@param color integer
---@param scale integer
---@param alpha number
function hud.draw_banner(text, y, color, scale, alpha)
  local width, height = gfx.measure(text, { markup = true, scale = scale })
  gfx.rect(style.MIDDLE - width // 2 - 6, y, width + 12, height + 6, style.INK, { alpha = 0.85 * alpha })
  style.text(text, style.MIDDLE, y + 4, color, { scale = scale, alpha = alpha })
end

--- The process of the advice. A hint is given once, and those on fighting only on the first floor.
---@param run Run
local function advise(run)
  local text, frames, given = words.get("goal_" .. run.depth), CAPTION_FRAMES, {}
  while true do
    for _, hint in ipairs(os.read("hint")) do
      if not given[hint] and (run.depth == 1 or hint == "snuffer" or hint == "flame") then
        text, frames, given[hint] = words.get("hint_" .. hint), CAPTION_FRAMES, true
      end
    end
    local news, found = os.read1("news"), os.read1("found")
    if found then
      text, frames = ("{#FFD458}%s.{/} %s"):format(words.get(found), words.get("about_" .. found)), CAPTION_FRAMES
    elseif news then
      text, frames = words.get("news_" .. news), CAPTION_FRAMES
    end
    if frames > 0 and not os.read1("ui") then
      hud.draw_banner(text, CAPTION_Y, style.WHITE, 1, math.min(1, frames / 20))
      frames = frames - 1
    end
    os.wait(1)
  end
end

--- The process.
---@param board Board
function hud.show(board)
  gfx.layer(style.HUD_LAYER)
  local run, picture, drawn_turn = board.run, nil, nil
  os.thread(advise, run)
  while true do
    draw_status(run)
    if not os.read1("ui") then
      draw_buttons(run)
    end
    -- The map changes only in a turn, so it is kept as a batch until the next.
    if drawn_turn ~= run.turns then
      picture, drawn_turn = gfx.batch(minimap.draw, board, -Layout.COLUMNS, -Layout.ROWS, 2), run.turns
    end
    ui.panel(MAP.x, MAP.y, MAP.w, MAP.h, { layer = style.HUD_LAYER, alpha = 0.85 })
    gfx.draw(assert(picture), MAP.x + MAP.w // 2, MAP.y + MAP.h // 2 - 1)
    gfx.rect(MAP.x + 2, MAP.y + MAP.h, MAP.w - 4, 13, style.INK, { alpha = 0.85 })
    style.text(words.get("depth", run.depth), MAP.x + MAP.w // 2, MAP.y + MAP.h + 3, style.MIST)
    if os.frame() < HEADING_FRAMES then
      local alpha = math.min(1, (HEADING_FRAMES - os.frame()) / 20)
      hud.draw_banner(words.get(board.layout.floor.name), HEADING_Y, style.GOLD, 2, alpha)
    end
    os.wait(1)
  end
end

return hud
