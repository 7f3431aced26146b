-- From a level's bits to its invaders' places.

---@class Post
---@field column integer from -4 to 4
---@field row integer from 1, at the top
---@field is_guard boolean
---@field species integer

local GUARD_ROWS = 2
local WING = 4

---@param level Level
---@return Post[]
return function(level)
  local posts = {}
  for row, bits in ipairs(level.formation) do
    local is_guard = row <= GUARD_ROWS
    local species = is_guard and level.guards or level.troops
    for column = -WING, WING do
      if bits >> math.abs(column) & 1 == 1 then
        posts[#posts + 1] = { column = column, row = row, is_guard = is_guard, species = species }
      end
    end
  end
  return posts
end
