-- A dungeon in miniature: its floors, side by side.

local Layout = require("layout")
local minimap = require("minimap")

---@param level Level
---@param x integer
---@param y integer
---@param width integer
---@param height integer
return function(level, x, y, width, height)
  local share = width // #level
  local size = math.min(share // Layout.COLUMNS, height // Layout.ROWS)
  for depth = 1, #level do
    local layout = Layout.new(level, depth)
    local left = x + (depth - 1) * share + (share - size * Layout.COLUMNS) // 2
    local top = y + (height - size * Layout.ROWS) // 2
    if depth > 1 then
      gfx.rect(x + (depth - 1) * share - size // 2, y, 1, height, 0x8A6A3C)
    end
    minimap.draw_ground(layout, nil, left, top, size)
    for _, thing in ipairs(layout.things) do
      minimap.draw_mark(thing.kind, thing, left, top, size)
    end
    minimap.draw_mark("hero", layout.start, left, top, size)
  end
end
