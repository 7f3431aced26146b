-- Searches that change lists and undo the change: queens on a board, and every order of a few items.
local function queens(size, row, columns, rising, falling)
  if row > size then return 1 end
  local found = 0
  for column = 1, size do
    local up, down = row + column, row - column + size
    if not (columns[column] or rising[up] or falling[down]) then
      columns[column], rising[up], falling[down] = true, true, true
      found = found + queens(size, row + 1, columns, rising, falling)
      columns[column], rising[up], falling[down] = false, false, false
    end
  end
  return found
end

local ordered = 0
local function permute(items, last)
  if last == 1 then
    local i = 2
    while items[i] and items[i - 1] < items[i] do i = i + 1 end
    ordered = ordered + i
    return
  end
  for i = 1, last do
    items[i], items[last] = items[last], items[i]
    permute(items, last - 1)
    items[i], items[last] = items[last], items[i]
  end
end

for _ = 1, 3 do permute({ 1, 2, 3, 4, 5, 6, 7, 8, 9 }, 9) end
print(queens(11, 1, {}, {}, {}), ordered)
