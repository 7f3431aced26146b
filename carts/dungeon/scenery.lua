-- Turns a layout into a map of tiles, and draws it with its pillars and torches.

local Layout = require("layout")
local style = require("style")

--- The first of each kind of tile. Tops, corners, shades, rugs and kerbs add a bit for each neighbour that matters.
local TOP, CORNER, FACE, FLOOR, POOL, BANK, SHADE, LITTER, RUG, KERB = 0, 16, 32, 40, 48, 52, 56, 60, 64, 80
local DIAGONALS = {
  { column = 1, row = -1 },
  { column = 1, row = 1 },
  { column = -1, row = 1 },
  { column = -1, row = -1 },
}
local SHADING = { { column = 0, row = -1 }, { column = -1, row = 0 } }
local RIPPLE_FRAMES, RIPPLES = 14, 4

--- A number that looks random, and is always the same for a cell.
---@param index integer
---@return integer
local function scatter(index)
  return (index * index * 7919 + index * 104729) % 65521 // 7
end

--- A bit for each neighbour of a cell that passes a test.
---@param column integer
---@param row integer
---@param steps Place[]
---@param test fun(column: integer, row: integer): boolean
---@return integer
local function bits(column, row, steps, test)
  local sum = 0
  for bit, step in ipairs(steps) do
    sum = sum | (test(column + step.column, row + step.row) and 1 << bit - 1 or 0)
  end
  return sum
end

--- A cell's tile in each of the map's layers.
---@param layout Layout
---@param column integer
---@param row integer
---@return integer ground
---@return integer? detail
---@return integer? shade
local function tiles_of(layout, column, row)
  local index, kind = Layout.index(column, row), layout:kind(column, row)
  local luck = scatter(index)
  if layout:is_face(column, row) then
    return FACE + luck % (layout.torches[index] and 6 or 8)
  elseif kind == "rock" then
    local function is_lower(c, r)
      return layout:kind(c, r) ~= "rock" or layout:is_face(c, r)
    end
    local sides = bits(column, row, Layout.STEPS, is_lower)
    -- A corner needs a tile of its own only if neither side that meets there has an edge.
    local corners = bits(column, row, DIAGONALS, is_lower) & ~(sides | sides >> 1 | sides << 3)
    return TOP + sides, corners > 0 and CORNER + corners or nil
  elseif kind == "pool" then
    local sides = bits(column, row, Layout.STEPS, function(c, r)
      return layout:kind(c, r) ~= "pool"
    end)
    return sides & 1 == 0 and POOL or BANK, KERB + sides
  end
  local detail = luck // 8 % 9 == 0 and LITTER + luck // 72 % 4 or nil
  if kind == "rug" then
    detail = RUG + bits(column, row, Layout.STEPS, function(c, r)
      return layout:kind(c, r) ~= "rug"
    end)
  end
  local shade = bits(column, row, SHADING, function(c, r)
    return layout:kind(c, r) == "rock"
  end)
  return FLOOR + luck % 8, detail, shade > 0 and SHADE + shade or nil
end

--- A pillar turns clear while it would hide the hero or a thing.
---@param board Board
---@param place Place
local function draw_pillar(board, place)
  local x, y = style.center(place)
  local hero, floor = board.run.hero, board.layout.floor
  local hides = hero.column == place.column and hero.row == place.row - 1
  for _, thing in ipairs(board.run.things) do
    hides = hides or thing.column == place.column and thing.row == place.row - 1 and not thing.is_gone
  end
  gfx.draw({ spr = "shadow", x = x + 1, y = y + 7, sx = 1.4 })
  gfx.draw({
    spr = "pillar/" .. floor.name,
    x = x,
    y = y - 17,
    z = y,
    alpha = hides and 0.45 or 1,
    layer = style.THING_LAYER,
  })
end

---@param place Place
local function draw_torch(place)
  local x, y = style.center(place)
  gfx.draw("sconce", x, y + 3)
  gfx.draw({ spr = gfx.animate("candle", os.clock() + x), x = x, y = y - 7, layer = style.GLOW_LAYER })
  style.glow(x, y - 4, 26, 0x602C0C, style.GLOW_LAYER)
end

--- The process.
---@param board Board
---@param camera table
return function(board, camera)
  local layout = board.layout
  local tiles = map.new(Layout.COLUMNS, Layout.ROWS, "tiles/" .. layout.floor.name, { "ground", "detail", "shade" })
  local pools, pillars, torches = {}, {}, {}
  for row = 0, Layout.ROWS - 1 do
    for column = 0, Layout.COLUMNS - 1 do
      local ground, detail, shade = tiles_of(layout, column, row)
      map.set(tiles, "ground", column, row, ground)
      map.set(tiles, "detail", column, row, detail)
      map.set(tiles, "shade", column, row, shade)
      local kind = layout:kind(column, row)
      local list = kind == "pool" and pools or kind == "pillar" and pillars
        or layout.torches[Layout.index(column, row)] and torches
      if list then
        list[#list + 1] = { column = column, row = row, tile = ground }
      end
    end
  end

  ---@param place Place
  local function is_shown(place)
    local x, y = style.center(place)
    return board:has_seen(place) and camera:sees(x, y, 2 * style.TILE)
  end

  while true do
    if os.frame() % RIPPLE_FRAMES == 0 then
      for _, pool in ipairs(pools) do
        map.set(tiles, "ground", pool.column, pool.row, pool.tile + os.frame() // RIPPLE_FRAMES % RIPPLES)
      end
    end
    gfx.map(tiles, 0, 0, { z = -1 })
    for _, pillar in ipairs(pillars) do
      if is_shown(pillar) then
        draw_pillar(board, pillar)
      end
    end
    for _, torch in ipairs(torches) do
      if is_shown(torch) then
        draw_torch(torch)
      end
    end
    os.wait(1)
  end
end
