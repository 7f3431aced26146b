-- Paints a course into the blank map, maps/stage.tmx.

-- A theme's first 16 tiles are rock, numbered by the sides that are bare. The rest follow.
local BARE_TOP, BARE_RIGHT, BARE_BOTTOM, BARE_LEFT = 1, 2, 4, 8
local FOSSILS, PLANTS = { 16, 17, 18 }, { 22, 23, 24, 25 }
local TILES = { one_way = 19, thorns = 20, spring = 21 }
local FOSSIL_CHANCE, PLANT_CHANCE = 0.14, 0.45
local LAST_ROW = 15

---@param course Course
---@param column integer
---@param row integer
---@return boolean
local function is_bare(course, column, row)
  local cells = course.columns[column]
  return cells ~= nil and row >= 0 and row <= LAST_ROW and cells[row] ~= "solid"
end

---@param tiles integer[]
---@param chance number
---@return integer?
local function sometimes(tiles, chance)
  return math.random() < chance and tiles[math.random(#tiles)] or nil
end

---@param course Course
---@param column integer
---@param row integer
---@return integer?
local function tile_at(course, column, row)
  local cells = course.columns[column]
  if cells[row] == "solid" then
    local sides = (is_bare(course, column, row - 1) and BARE_TOP or 0)
      | (is_bare(course, column + 1, row) and BARE_RIGHT or 0)
      | (is_bare(course, column, row + 1) and BARE_BOTTOM or 0)
      | (is_bare(course, column - 1, row) and BARE_LEFT or 0)
    return sides == 0 and sometimes(FOSSILS, FOSSIL_CHANCE) or sides
  elseif cells[row] then
    return TILES[cells[row]]
  end
  return cells[row + 1] == "solid" and sometimes(PLANTS, PLANT_CHANCE) or nil
end

--- A process that draws the course's ground.
---@param course Course
return function(course)
  map.reset("stage")
  for column = 0, course.width - 1 do
    for row = 0, LAST_ROW do
      local tile = tile_at(course, column, row)
      if tile then
        map.set("stage", "ground", column, row, course.theme.first_tile + tile)
      end
    end
  end
  while true do
    gfx.map("stage")
    os.write()
  end
end
