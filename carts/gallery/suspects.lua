-- The crowd of the hunt: one wanted invader, and others whose numbers differ from its by a few bits.

local collide = require("collide")
local ease = require("ease")
local shatter = require("shatter")
local style = require("style")

local BITS = 15
local SCALE, SIDE = 3, 19
local LEFT, TOP, COLUMNS, ROWS, PITCH = 122, 44, 9, 5, 37
local ORBIT, ORBIT_RATE = 7, 0.025 -- small enough that neighbours never touch
local GROW_FRAMES = 12
local COLORS = { style.CORAL, style.GOLD, style.CYAN, style.MIST }

local suspects = {}

---@param count integer
---@return integer[] order 0 to count - 1, shuffled
local function shuffled(count)
  local order = {}
  for item = 0, count - 1 do
    table.insert(order, math.random(item + 1), item)
  end
  return order
end

--- A number with some of its bits turned over.
---@param number integer
---@param count integer
---@return integer
local function flip(number, count)
  for _, bit in ipairs({ table.unpack(shuffled(BITS), 1, count) }) do
    number = number ~ 1 << bit
  end
  return number
end

--- Circles its place until it is shot, or the round is over.
---@param number integer
---@param place integer
---@param is_wanted boolean
local function suspect(number, place, is_wanted)
  local x, y, phase = LEFT + place % COLUMNS * PITCH, TOP + place // COLUMNS * (PITCH + 4), math.random() * 2 * math.pi
  local self = { spr = gfx.invader(number), w = SIDE, h = SIDE, tint = COLORS[math.random(#COLORS)] }
  for age = 1, math.maxinteger do
    self.x, self.y = x + ORBIT * math.cos(phase + age * ORBIT_RATE), y + ORBIT * math.sin(phase + age * ORBIT_RATE)
    self.sx = SCALE * ease.out_back(age / GROW_FRAMES)
    if age > GROW_FRAMES and collide.first(self, os.read("shot")) then
      shatter(self.x, self.y, SCALE, self.tint)
      os.exit(is_wanted and "caught" or "mistake", true)
    elseif os.read1("caught") then
      return
    end
    os.write("gfx", self, "wanted", is_wanted and self or nil)
  end
end

--- Starts a crowd, and returns the number of the one that is wanted.
---@param count integer
---@param difference integer the bits by which each of the others differs from it
---@return integer
function suspects.gather(count, difference)
  -- With eight cells set, and fewer turned over, nobody is blank.
  local wanted, places = flip(0, 8), shuffled(COLUMNS * ROWS)
  for i = 1, count do
    os.thread(suspect, i == 1 and wanted or flip(wanted, difference), places[i], i == 1)
  end
  return wanted
end

return suspects
