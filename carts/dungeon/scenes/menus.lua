-- The bag, the large map and the pause menu. Nothing happens between turns, so the floor runs on behind them.

local items = require("items")
local menu = require("menu")
local minimap = require("minimap")
local style = require("style")
local ui = require("ui")
local words = require("words")

local LEFT = { align = "left", layer = style.MENU_LAYER }

local menus = {}

---@param run Run
---@param item string?
local function draw_bag(run, item)
  local layer = style.MENU_LAYER
  style.dim()
  ui.panel(48, 14, 120, 210)
  style.text(words.get("name", run.name), 108, 24, style.GOLD, { layer = layer })
  gfx.draw({ spr = gfx.animate("portrait/hero"), x = 110, y = 104, layer = layer })
  style.text(words.get("hearts", run.hero.hearts, run.hero.most_hearts), 60, 190, style.WHITE, LEFT)
  style.text(words.get("power", run.power), 60, 203, style.WHITE, LEFT)
  ui.panel(172, 168, 228, 56)
  if item then
    gfx.draw({ spr = "icon/" .. item, x = 199, y = 196, sx = 2, layer = layer })
    gfx.text(words.get("about_" .. item), 224, 180, style.WHITE, { wrap = 168, markup = true, layer = layer })
  else
    style.text(words.get("about_bag"), 286, 186, style.MIST, { layer = layer })
  end
  style.text(words.get("legend"), style.MIDDLE, 3, style.WHITE, { layer = layer })
end

---@param run Run
---@return string? item the one to use
function menus.bag(run)
  local rows = {}
  for place, item in ipairs(items.IN_BAG) do
    rows[place] = run.bag[item] and ("%s ×%d"):format(words.get(item), run.bag[item])
      or ("{#6C6090}%s{/}"):format(words.get(item))
  end
  rows[#rows + 1] = words.get("back")
  local function draw(row)
    draw_bag(run, items.IN_BAG[row])
  end
  return items.IN_BAG[ui.list(rows, { x = 172, y = 14, w = 228, title = words.get("bag"), draw = draw })]
end

---@param board Board
function menus.map(board)
  local picture = gfx.batch(minimap.draw, board, 0, 0, 6)
  local layer = style.MENU_LAYER
  repeat
    style.dim()
    ui.panel(48, 14, 352, 216)
    style.text(words.get(board.layout.floor.name), style.MIDDLE, 23, style.GOLD, { layer = layer })
    gfx.rect(60, 36, 212, 184, 0x0E0A1C, { layer = layer })
    gfx.draw({ spr = picture, x = 61, y = 35, layer = layer })
    for place, kind in ipairs(minimap.MARKED) do
      gfx.rect(290, 44 + 18 * place, 8, 8, minimap.COLORS[kind], { layer = layer })
      style.text(words.get(kind), 304, 44 + 18 * place, style.WHITE, LEFT)
    end
    style.text("{b} " .. words.get("back"), 290, 206, style.MIST, LEFT)
    os.write("ui", true)
  until menu.pressed("a", "b", "x", "start") or menu.clicked()
end

---@param run Run
---@return boolean leaves
function menus.pause(run)
  local function draw()
    style.dim()
    ui.panel(48, 104, 352, 128)
    style.text(words.get("help"), 62, 116, style.WHITE, LEFT)
    style.text(words.get("code", run.code or series.current()), style.MIDDLE, 213, style.GOLD, { layer = LEFT.layer })
  end
  local row = 1 ---@type integer?
  repeat
    local rows = { words.get("resume"), words.get("language"), words.get(run.code and "save_and_leave" or "give_up") }
    row = ui.list(rows, { y = 10, w = 180, title = words.get("paused"), chosen = row, draw = draw })
    if row == 2 then
      words.next_language()
    end
  until row ~= 2
  return row == 3
end

return menus
