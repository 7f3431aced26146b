-- Nested lists: a matrix product and a cellular automaton.
local SIZE = 160

local function grid(cell)
  local rows = {}
  for y = 1, SIZE do
    local row = {}
    for x = 1, SIZE do row[x] = cell(x, y) end
    rows[y] = row
  end
  return rows
end

local a, b = grid(function(x, y) return x / y end), grid(function(x, y) return (x - y) * 0.5 end)
local product = grid(function(x, y)
  local sum, row = 0.0, a[y]
  for k = 1, SIZE do sum = sum + row[k] * b[k][x] end
  return sum
end)

local cells = grid(function(x, y) return (x * y + x) % 7 < 3 and 1 or 0 end)
for _ = 1, 30 do
  local old = cells
  cells = grid(function(x, y)
    local near = -old[y][x]
    for dy = -1, 1 do
      local row = old[(y + dy - 1) % SIZE + 1]
      for dx = -1, 1 do near = near + row[(x + dx - 1) % SIZE + 1] end
    end
    return (near == 3 or near == 2 and old[y][x] == 1) and 1 or 0
  end)
end
print(math.floor(product[7][9]), table.concat(cells[80], "", 1, 40))
