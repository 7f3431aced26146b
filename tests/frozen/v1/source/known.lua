local FIELDS <const> = [[id name kind class layer_name shape text visible alpha x y width height angle points columns
  rows tile_width tile_height world_x world_y parallax_x parallax_y background group layers tilesets tileset first count
  tile spr flip_x flip_y shapes code due gap plays grade score]]

--- A copy of one of the console's tables with only the fields of version 1, since a later release may add others.
---@param value any
---@return any
local function known(value)
  if type(value) ~= "table" then return value end
  local copy = {}
  for i, item in ipairs(value) do copy[i] = known(item) end
  for field in FIELDS:gmatch("%S+") do copy[field] = known(value[field]) end
  copy.properties = value.properties
  return copy
end

return known
