-- The ways in which a fleet moves. Each gives an invader's offset from its place, after so many sweeps of the screen.

local REACH = 90
local DROP = 8 -- in each sweep
local TURN = 0.1 -- the part of a sweep that a march spends dropping

---@type table<string, fun(sweeps: number, column: integer, row: integer): number, number>
local movements = {}

function movements.march(sweeps)
  local whole, part = math.modf(sweeps + 0.5)
  local across = math.min(1, part / (1 - TURN)) * 2 - 1
  local down = math.max(0, part - (1 - TURN)) / TURN
  return REACH * (whole % 2 == 0 and across or -across), DROP * (whole + down)
end

function movements.ripple(sweeps, column)
  return 0.8 * REACH * math.sin(math.pi * sweeps), DROP * sweeps + 7 * math.sin(4 * math.pi * sweeps + 0.7 * column)
end

function movements.orbit(sweeps, _, row)
  local angle = math.pi * sweeps - 0.2 * row
  return 0.8 * REACH * math.sin(angle), DROP * sweeps + 9 * (1 - math.cos(2 * angle))
end

return movements
