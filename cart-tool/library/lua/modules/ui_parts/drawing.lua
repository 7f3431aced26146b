-- What the widgets of `ui` are drawn with. A `look` is a call's options, with the theme and the defaults filled in.

local WIDTH <const>, HEIGHT <const>, GAP <const> = 448, 252, 2

---@return number
local function clamp(value, low, high)
  return math.max(low, math.min(value, high))
end

---@param look table
---@param more table?
---@return table options for `gfx.text`
local function lettering(look, more)
  local options = more or {}
  options.font, options.scale, options.shadow = look.font or nil, look.scale, look.shadow or nil
  options.layer, options.z = look.layer, look.z
  if options.markup == nil then options.markup = look.markup end
  return options
end

--- The pixels from one line to the next, with a little more room than the font leaves.
---@param look table
---@return integer
local function line_step(look)
  return select(2, gfx.measure("", lettering(look))) + GAP * look.scale
end

local function rect(look, x, y, w, h, color, alpha)
  gfx.rect(x, y, w, h, color, { layer = look.layer, z = look.z, alpha = alpha })
end

local function arrow(look, spr, x, y)
  gfx.draw({ spr = spr, x = x, y = y, sx = look.scale, tint = look.accent, layer = look.layer, z = look.z })
end

--- Calls `f` with its drawing kept inside a rectangle of the widget's layer.
local function clipped(look, x, y, w, h, f)
  local left, top = gfx.project(look.layer, x, y)
  local right, bottom = gfx.project(look.layer, x + w, y + h)
  if not (left and right) then return f() end
  local outer = { gfx.clip(left, top, right - left, bottom - top) }
  f()
  gfx.clip(table.unpack(outer))
end

--- Cuts one axis of a nine-slice picture into pieces.
---@param start integer of the picture, in its sprite
---@param size integer
---@param before integer the border
---@param after integer
---@param length integer of the panel
---@param tile boolean
---@return integer[][] pieces each with its start and size in the sprite, and then in the panel
local function pieces(start, size, before, after, length, tile)
  local middle, list = size - before - after, {}
  local function add(from, texels, to, pixels)
    if texels > 0 and pixels > 0 then list[#list + 1] = { from, texels, to, pixels } end
  end
  -- A panel that is too small for its corners shows the outer part of each.
  local first = math.min(before, length * before // math.max(1, before + after))
  local last = math.min(after, length - first)
  add(start, first, 0, first)
  add(start + size - last, last, length - last, last)
  if tile and middle > 1 then
    for to = first, length - last - 1, middle do
      local pixels = math.min(middle, length - last - to)
      add(start + before, pixels, to, pixels)
    end
  else
    add(start + before, middle, first, length - first - last)
  end
  return list
end

--- The slice that is named, or else the sprite's first if that has a border, or else all of the sprite.
---@param look table
---@return table? slice nil if it is hidden in this frame of the sprite
local function panel_slice(look)
  local slice = gfx.slice(look.spr, look.slice or nil)
  if look.slice or slice and slice.left then return slice end
  local width, height = gfx.size(look.spr)
  return { x = 0, y = 0, width = width, height = height }
end

local function nine_slice(look, x, y, w, h)
  local slice = panel_slice(look)
  if not slice then return end
  local across, down = look.border or slice.width // 3, look.border or slice.height // 3
  local left, top, right, bottom = across, down, across, down
  if slice.left and not look.border then left, top, right, bottom = slice.left, slice.top, slice.right, slice.bottom end
  if left + right >= slice.width or top + bottom >= slice.height then error("the panel's border leaves no middle") end

  local piece = { layer = look.layer, z = look.z, alpha = look.alpha }
  local columns = pieces(slice.x, slice.width, left, right, w, look.tile)
  for _, row in ipairs(pieces(slice.y, slice.height, top, bottom, h, look.tile)) do
    for _, column in ipairs(columns) do
      piece.spr = gfx.part(look.spr, column[1], row[1], column[2], row[2])
      piece.x, piece.y = x + column[3] + column[4] // 2, y + row[3] + row[4] // 2
      piece.sx, piece.sy = column[4] / column[2], row[4] / row[2]
      gfx.draw(piece)
    end
  end
end

local function panel(look, x, y, w, h)
  x, y, w, h = math.floor(x + 0.5), math.floor(y + 0.5), math.floor(w + 0.5), math.floor(h + 0.5)
  if look.spr then return nine_slice(look, x, y, w, h) end
  if look.fill then rect(look, x + 1, y + 1, w - 2, h - 2, look.fill, look.alpha) end
  if not look.edge then return end
  rect(look, x + 1, y, w - 2, 1, look.edge, look.alpha)
  rect(look, x + 1, y + h - 1, w - 2, 1, look.edge, look.alpha)
  rect(look, x, y + 1, 1, h - 2, look.edge, look.alpha)
  rect(look, x + w - 1, y + 1, 1, h - 2, look.edge, look.alpha)
end

return {
  WIDTH = WIDTH, HEIGHT = HEIGHT, GAP = GAP, BLINK_FRAMES = 20,
  clamp = clamp, lettering = lettering, line_step = line_step, rect = rect, arrow = arrow, clipped = clipped,
  panel = panel,
}
