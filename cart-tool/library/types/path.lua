---@meta path
-- luacheck: ignore 11 12 212 241

---@class everett.PathCell
---@field column integer
---@field row integer

---@class everett.PathOptions
---@field diagonal? boolean whether it may move diagonally, though never past the corner of a wall
---@field costs? table<any, number|false> what entering a cell of some kind costs, in place of 1; false is a wall
---@field limit? integer the most cells that it searches
---@field nearest? boolean whether to go as near as it can to a goal that it cannot reach

--- The shortest way across a grid, and what can be seen from one of its cells.
local path = {}

-- Section: path

--- Finds the cheapest route from one cell to another, using A*. The route is a list of the cells to step on, each with
--- a `column` and a `row`, and it ends with the goal. If there is no route, you get nil and the reason.
---@param grid everett.Grid|fun(column: integer, row: integer): any
---@param from_column integer
---@param from_row integer
---@param to_column integer
---@param to_row integer
---@param options? everett.PathOptions
---@return everett.PathCell[]? steps
---@return number|string cost
---@nodiscard
function path.find(grid, from_column, from_row, to_column, to_row, options) end

--- Returns a list of the cells within `radius` that can be seen from a cell. It includes that cell and the visible
--- walls. If one floor cell can see another, the reverse is true too.
---@param grid everett.Grid|fun(column: integer, row: integer): any
---@param column integer
---@param row integer
---@param radius number
---@return everett.PathCell[]
---@nodiscard
function path.field_of_view(grid, column, row, radius) end

return path
