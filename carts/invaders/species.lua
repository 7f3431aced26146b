-- Most of the 32,768 invaders look like noise. A species is one with a crown, eyes, a body, arms and legs.

local SIDE, HALF = 5, 3
local EYE_CELL = 6
local OUTER_FOOT, INNER_FOOT = 1 << 10, 1 << 5

-- The left half of each row, with the middle column.
local ANATOMY = enum.tuple(
  enum.of({ "#..", ".#.", "..#", "#.#", ".##", "##." }),
  enum.of({ "#.#", "..#" }),
  enum.of({ "###", ".##" }),
  enum.of({ "###", ".##", "##.", ".#.", "#.#" }),
  enum.of({ "#..", ".#.", "#.#", ".##" })
)

---@param rows string[]
---@return integer invader
local function to_invader(rows)
  local invader = 0
  for x = 1, HALF do
    for y = 1, SIDE do
      invader = invader << 1 | (rows[y]:sub(x, x) == "#" and 1 or 0)
    end
  end
  return invader
end

---@param invader integer
---@return string[] rows
local function to_rows(invader)
  local rows = { "", "", "", "", "" }
  for cell = 0, SIDE * HALF - 1 do
    local y = cell % SIDE + 1
    rows[y] = rows[y] .. (invader >> (SIDE * HALF - 1 - cell) & 1 == 1 and "#" or ".")
  end
  return rows
end

local species = { ALL = enum.map(ANATOMY, to_invader, to_rows) }

--- Its sprite with lit eyes. Every other step swaps its feet.
---@param invader integer
---@param step integer
---@return integer
function species.sprite(invader, step)
  local feet = step % 2 == 0 and 0 or OUTER_FOOT | INNER_FOOT
  return gfx.invader((invader ~ feet) << 4 | EYE_CELL, true)
end

return species
