-- The shortest way across a grid, and what can be seen from one of its cells.

local abs, huge, sqrt, type = math.abs, math.huge, math.sqrt, type

local DEFAULT_LIMIT <const> = 10000
local OPTIONS <const> = { diagonal = true, costs = true, limit = true, nearest = true }
local DIAGONAL <const> = sqrt(2)
--- The four straight moves, and then the diagonal ones.
local MOVE_X <const>, MOVE_Y <const> = { 1, 0, -1, 0, 1, -1, -1, 1 }, { 0, 1, 0, -1, 1, 1, -1, -1 }
--- A cell's key is `row * STRIDE + column`, each counted from so far before the start that it is positive.
local STRIDE <const>, ORIGIN <const> = 1 << 24, 1 << 23

local path = {}

---@alias KindOf fun(column: integer, row: integer): any

---@param grid KindOf|table
---@return KindOf
local function kinds_of(grid)
  if type(grid) == "function" then return grid end
  local kind_of = type(grid) == "table" and grid.kind_of
  if not kind_of then error("expected a grid, such as collide.map gives, or a function of a column and a row") end
  local columns, rows = grid.columns, grid.rows
  if not (columns and rows) then return kind_of end
  local left, top = grid.first_column or 0, grid.first_row or 0
  return function(column, row)
    return column < left or row < top or column >= left + columns or row >= top + rows or kind_of(column, row)
  end
end

---@param number any
---@return integer
local function whole(number)
  return type(number) == "number" and math.tointeger(number) or error("columns and rows are whole numbers")
end

--- A binary heap of cells by their scores. A cell that is found again is added again, and its older entry is skipped.
---@return fun(cell: integer, score: number) push
---@return fun(): integer? pop
local function new_queue()
  local cells, scores, size = {}, {}, 0
  local function push(cell, score)
    size = size + 1
    local place = size
    while place > 1 do
      local parent = place // 2
      if scores[parent] < score then break end
      cells[place], scores[place], place = cells[parent], scores[parent], parent
    end
    cells[place], scores[place] = cell, score
  end
  local function pop()
    if size == 0 then return nil end
    local first, cell, score, place, child = cells[1], cells[size], scores[size], 1, 2
    size = size - 1
    while child <= size do
      if child < size and scores[child + 1] < scores[child] then child = child + 1 end
      if score <= scores[child] then break end
      cells[place], scores[place], place, child = cells[child], scores[child], child, 2 * child
    end
    cells[place], scores[place] = cell, score
    return first
  end
  return push, pop
end

--- What entering a cell of each kind costs, and the least that any does.
---@param costs table<any, number|false>?
---@return table<any, number|false>, number
local function prices(costs)
  ---@type table<any, number|false>
  local price = { solid = false, [true] = false }
  local least = 1 --[[@as number]]
  for kind, cost in pairs(costs or {}) do
    if cost ~= false and not (type(cost) == "number" and cost > 0) then
      error(("the cost of '%s' must be above 0, or false"):format(kind))
    end
    price[kind], least = cost ~= huge and cost, math.min(least, cost or least)
  end
  return price, least
end

--- A* search.
---@param grid KindOf|table
---@param from_column integer
---@param from_row integer
---@param to_column integer
---@param to_row integer
---@param options? { diagonal: boolean?, costs: table?, limit: integer?, nearest: boolean? }
---@return { column: integer, row: integer }[]? steps
---@return number|string cost or else why there is no way
function path.find(grid, from_column, from_row, to_column, to_row, options)
  options = options or {}
  for name in pairs(options) do
    if not OPTIONS[name] then error(("there is no option '%s'; try diagonal, costs, limit or nearest"):format(name)) end
  end
  local kind_of, moves, limit = kinds_of(grid), options.diagonal and 8 or 4, options.limit or DEFAULT_LIMIT
  local left, top = whole(from_column) - ORIGIN, whole(from_row) - ORIGIN
  local goal_x, goal_y, start = whole(to_column) - left, whole(to_row) - top, ORIGIN * STRIDE + ORIGIN
  local price, least = prices(options.costs)
  if not options.nearest and price[kind_of(left + goal_x, top + goal_y)] == false then
    return nil, "the goal is blocked"
  end
  -- What a diagonal move saves over two straight ones.
  local saving = options.diagonal and 2 - DIAGONAL or 0
  local function distance(x, y)
    x, y = abs(x - goal_x), abs(y - goal_y)
    return x + y - saving * (x < y and x or y)
  end

  -- By cell: the cost of entering it, the least cost of reaching it so far, and the cell before it on that way.
  local entry, spent, before, is_done = {}, { [start] = 0 }, {}, {}
  local push, pop = new_queue()
  local cell = start --[[@as any]]
  local best, best_distance = start, huge
  while cell and limit > 0 do
    local x, y, so_far = cell % STRIDE, cell // STRIDE, spent[cell]
    if distance(x, y) < best_distance then best, best_distance = cell, distance(x, y) end
    if best_distance == 0 then break end
    is_done[cell], limit = true, limit - 1
    for move = 1, moves do
      local dx, dy = MOVE_X[move], MOVE_Y[move]
      local other = cell + dy * STRIDE + dx
      local cost = entry[other]
      if cost == nil then
        cost = price[kind_of(left + x + dx, top + y + dy)]
        if cost == nil then cost = 1 end
        entry[other] = cost
      end
      -- A diagonal move never cuts a corner.
      if move > 4 then cost = cost and entry[cell + dx] and entry[cell + dy * STRIDE] and cost * DIAGONAL end
      if cost and not is_done[other] and so_far + cost < (spent[other] or huge) then
        spent[other], before[other] = so_far + cost, cell
        -- Of ways that are equally short, the one nearer to the goal goes first. That saves most of an open field.
        push(other, so_far + cost + distance(x + dx, y + dy) * least * (1 + 1e-9))
      end
    end
    repeat cell = pop() until not is_done[cell]
  end
  if best_distance > 0 and not options.nearest then
    return nil, cell and "the limit was reached" or "there is no way"
  end

  local steps, length = {}, 0
  cell = best
  while cell ~= start do
    length = length + 1
    steps[length], cell = { column = left + cell % STRIDE, row = top + cell // STRIDE }, before[cell]
  end
  for i = 1, length // 2 do steps[i], steps[length + 1 - i] = steps[length + 1 - i], steps[i] end
  return steps, spent[best]
end

--- Symmetric shadowcasting, as Albert Ford describes it: a scan of each quarter, line by line away from the viewer.
---@param grid KindOf|table
---@param column integer
---@param row integer
---@param radius number
---@return { column: integer, row: integer }[]
function path.field_of_view(grid, column, row, radius)
  local kind_of = kinds_of(grid)
  if type(radius) ~= "number" or radius < 0 or radius == huge then error("a radius is a number of cells, from 0") end
  column, row = whole(column), whole(row)
  local cells, on_diagonals, reach = { { column = column, row = row } }, {}, (radius + 0.5) ^ 2

  --- The line at a depth, between two slopes. Each is a fraction, so that no rounding breaks the symmetry.
  local function scan(forward_x, forward_y, depth, low, low_under, high, high_under)
    if depth > radius + 0.5 then return end
    local first = (2 * depth * low + low_under) // (2 * low_under)
    local last = -((high_under - 2 * depth * high) // (2 * high_under))
    local was_wall
    for side = first, last do
      local dx, dy = depth * forward_x - side * forward_y, depth * forward_y + side * forward_x
      local kind = kind_of(column + dx, row + dy)
      local is_wall = kind == "solid" or kind == true
      local is_seen = is_wall or side * low_under >= depth * low and side * high_under <= depth * high
      if is_seen and dx * dx + dy * dy < reach then
        -- Two quarters share each diagonal.
        local key = abs(side) == depth and dy * STRIDE + dx
        if not on_diagonals[key] then cells[#cells + 1] = { column = column + dx, row = row + dy } end
        if key then on_diagonals[key] = true end
      end
      if was_wall and not is_wall then low, low_under = 2 * side - 1, 2 * depth end
      if was_wall == false and is_wall then
        scan(forward_x, forward_y, depth + 1, low, low_under, 2 * side - 1, 2 * depth)
      end
      was_wall = is_wall
    end
    if was_wall == false then return scan(forward_x, forward_y, depth + 1, low, low_under, high, high_under) end
  end

  for move = 1, 4 do scan(MOVE_X[move], MOVE_Y[move], 1, -1, 1, 1, 1) end
  return cells
end

return path
