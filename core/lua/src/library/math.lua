-- `math.max` and `math.min` of values that are not numbers, and `<=` of those that have only `__lt`.

local internal = ...
local pack = table.pack

---@param best any
---@param ... any
---@return any
function internal.max(best, ...)
  local others = pack(...)
  for i = 1, others.n do
    if best < others[i] then best = others[i] end
  end
  return best
end

---@param best any
---@param ... any
---@return any
function internal.min(best, ...)
  local others = pack(...)
  for i = 1, others.n do
    if others[i] < best then best = others[i] end
  end
  return best
end

---@param a any
---@param b any
---@return boolean
function internal.not_greater(a, b)
  local is_greater = b < a
  return not is_greater
end
