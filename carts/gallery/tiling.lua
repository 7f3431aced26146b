-- Fills a rectangle with squares of mixed sizes, leaving no gap.
--
-- A square goes in a random corner. What is left is an L, which is cut into two rectangles that are filled in the same
-- way. Sizes are whole units, so a square of one unit always fits.

local MAX_SIDE = 12

--- Takes a piece from either end of a stretch.
---@param start integer
---@param length integer
---@param piece integer
---@return integer piece_start
---@return integer rest_start
local function cut(start, length, piece)
  if math.random(2) == 1 then
    return start, start + piece
  end
  return start + length - piece, start
end

--- Starts a process for each square.
---@param left integer
---@param top integer
---@param width integer
---@param height integer
---@param occupant fun(x: integer, y: integer, side: integer)
local function fill(left, top, width, height, occupant)
  local room = math.min(width, height)
  if room == 0 then
    return
  end
  -- Never all of a square hole, unless it is the smallest, so that a shot invader gives way to smaller ones.
  local largest = width == height and room * 2 // 3 or (room * 2 + 2) // 3
  local side = math.min(MAX_SIDE, math.random(math.max(1, room // 3), math.max(1, largest)))
  local x, rest_x = cut(left, width, side)
  local y, rest_y = cut(top, height, side)
  os.thread(occupant, x, y, side)
  -- Cutting across the longer side keeps the holes squarish.
  if width > height then
    fill(rest_x, top, width - side, height, occupant)
    fill(x, rest_y, side, height - side, occupant)
  else
    fill(left, rest_y, width, height - side, occupant)
    fill(rest_x, y, width - side, side, occupant)
  end
end

return fill
