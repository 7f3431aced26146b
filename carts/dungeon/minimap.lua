-- A floor from far above, at a few pixels to a cell.

local Layout = require("layout")
local style = require("style")

local GROUND = { floor = 0x6C6090, rug = 0x8474A8, pool = 0x3C78C0, pillar = 0x3A2C50 }

local minimap = {}

--- The things that are worth finding again, in the order of the legend.
minimap.MARKED = { "hero", "key", "hatch", "chest", "brazier", "moth", "snuffer" }
minimap.COLORS = {
  hero = style.WHITE,
  key = style.GOLD,
  hatch = 0x70F070,
  chest = 0xF080D0,
  brazier = 0xFF8838,
  moth = 0x58E4E4,
  snuffer = style.RED,
}

--- Draws the cells of a layout, with one rectangle for each stretch of a row that is all alike.
---@param layout Layout
---@param seen table<integer, true>? nil shows them all
---@param x number
---@param y number
---@param size integer of a cell
function minimap.draw_ground(layout, seen, x, y, size)
  for row = 0, Layout.ROWS - 1 do
    local start, color = 0, nil
    for column = 0, Layout.COLUMNS - 1 do
      local index = Layout.index(column, row)
      local here = (not seen or seen[index]) and GROUND[layout.cells[index]] or nil
      if here ~= color then
        if color then
          gfx.rect(x + start * size, y + row * size, (column - start) * size, size, color)
        end
        start, color = column, here
      end
    end
  end
end

---@param kind string
---@param place Place
---@param x number the map's left
---@param y number
---@param size integer
function minimap.draw_mark(kind, place, x, y, size)
  if minimap.COLORS[kind] then
    gfx.rect(x + place.column * size - 1, y + place.row * size - 1, size + 2, size + 2, minimap.COLORS[kind])
  end
end

--- Draws what the hero has seen.
---@param board Board
---@param x number
---@param y number
---@param size integer
function minimap.draw(board, x, y, size)
  minimap.draw_ground(board.layout, board.run.seen, x, y, size)
  for _, thing in ipairs(board.run.things) do
    if board:has_seen(thing) and not (thing.is_gone or thing.kind == "chest" and thing.is_open) then
      minimap.draw_mark(thing.kind, thing, x, y, size)
    end
  end
  minimap.draw_mark("hero", board.run.hero, x, y, size)
end

return minimap
