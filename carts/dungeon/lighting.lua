-- Torchlight. Each cell has a colour of light: none until it has been seen, and then the floor's dark, plus every lamp
-- that has a view of it, so walls cast shadows. The cells are added to a small canvas as soft patches, which overlap
-- into one smooth picture, and the floor is multiplied by that.

local Layout = require("layout")
local style = require("style")

local SCALE = 3 -- pixels of the screen to one of the canvas
local CELL = style.TILE // SCALE
local COLUMNS, ROWS = style.WIDTH // style.TILE + 3, style.HEIGHT // style.TILE + 3
local LANTERN, BRAZIER = 0xFFD498, 0xFFA850
local TORCH_REACH, BRAZIER_REACH, PILLAR_REACH, POOL_REACH = 3.5, 6, 3, 2
local EASING = 0.2

---@alias Light number[] red, green and blue, from 0 to 255 and beyond

---@param color integer
---@return number red
---@return number green
---@return number blue
local function channels(color)
  return color >> 16, color >> 8 & 255, color & 255
end

---@param distance number
---@param reach number
---@return number strength from 0 to 1
local function falloff(distance, reach)
  return math.max(0, 1 - (distance / (reach + 0.5)) ^ 2) ^ 2
end

--- Adds a lamp that never moves.
---@param lamplight table<integer, Light>
---@param layout Layout
---@param place Place
---@param color integer
---@param reach number
local function add_lamp(lamplight, layout, place, color, reach)
  local red, green, blue = channels(color)
  for index, distance in pairs(layout:view(place, reach)) do
    local light, strength = lamplight[index] or { 0, 0, 0 }, falloff(distance, reach)
    lamplight[index] = { light[1] + red * strength, light[2] + green * strength, light[3] + blue * strength }
  end
end

--- Adds the light of a cell's torch, pool or pillar, if it has one.
---@param lamplight table<integer, Light>
---@param layout Layout
---@param column integer
---@param row integer
local function discover(lamplight, layout, column, row)
  local floor, kind = layout.floor, layout:kind(column, row)
  if layout.torches[Layout.index(column, row)] then
    add_lamp(lamplight, layout, { column = column, row = row + 1 }, floor.torch, TORCH_REACH)
  elseif kind == "pool" then
    add_lamp(lamplight, layout, { column = column, row = row }, floor.pool, POOL_REACH)
  elseif kind == "pillar" and floor.pillar then
    add_lamp(lamplight, layout, { column = column, row = row }, floor.pillar, PILLAR_REACH)
  end
end

--- The process.
---@param board Board
---@param camera table
return function(board, camera)
  local layout, seen = board.layout, board.run.seen
  local canvas = gfx.canvas(COLUMNS * CELL, ROWS * CELL)
  local lamplight, shown, burning = {}, {}, {} ---@type table<integer, Light>, table<integer, Light>, table<Thing, true>
  local dark_red, dark_green, dark_blue = channels(layout.floor.dark)
  local lantern_red, lantern_green, lantern_blue = channels(LANTERN)
  local patch, unlit, min = { spr = gfx.sprite("patch"), blend = "add" }, { 0, 0, 0 }, math.min

  ---@param left integer the first column on the screen
  ---@param top integer
  local function draw_patches(left, top)
    local view, reach = board.view, board:reach()
    local flicker = 0.95 + 0.05 * math.sin(os.frame() / 6) + 0.03 * math.sin(os.frame() / 2.7)
    for row = top - 1, top + ROWS do
      for column = math.max(0, left - 1), min(left + COLUMNS, Layout.COLUMNS - 1) do
        local index = Layout.index(column, row)
        if seen[index] then
          if not shown[index] then
            shown[index] = { 0, 0, 0 }
            discover(lamplight, layout, column, row)
          end
          local light, lamps = shown[index], lamplight[index] or unlit
          local lantern = view[index] and falloff(view[index], reach) * flicker or 0
          light[1] = light[1] + EASING * (dark_red + lamps[1] * flicker + lantern_red * lantern - light[1])
          light[2] = light[2] + EASING * (dark_green + lamps[2] * flicker + lantern_green * lantern - light[2])
          light[3] = light[3] + EASING * (dark_blue + lamps[3] * flicker + lantern_blue * lantern - light[3])
          patch.tint = min(light[1], 255) // 1 << 16 | min(light[2], 255) // 1 << 8 | min(light[3], 255) // 1
          gfx.draw(patch, (column - left + 0.5) * CELL, (row - top + 0.5) * CELL)
        end
      end
    end
  end

  while true do
    for _, thing in ipairs(board.run.things) do
      if thing.kind == "brazier" and thing.is_open and not burning[thing] then
        burning[thing] = true
        add_lamp(lamplight, layout, thing, BRAZIER, BRAZIER_REACH)
      end
    end
    -- The canvas starts half a cell off the screen, which leaves room for a shake.
    local left = math.floor((camera.x - style.WIDTH / 2) / style.TILE - 0.5)
    local top = math.floor((camera.y - style.HEIGHT / 2) / style.TILE - 0.5)
    canvas:clear(0x000000)
    canvas:draw(draw_patches, left, top)
    local x, y = (left + COLUMNS / 2) * style.TILE, (top + ROWS / 2) * style.TILE
    os.write("gfx", { spr = canvas, x = x, y = y, sx = SCALE, blend = "multiply", layer = style.LIGHT_LAYER })
  end
end
