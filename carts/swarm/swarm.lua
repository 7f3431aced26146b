-- The blobs. Each keeps its place and speed in its own locals, and ends when the swarm no longer reaches its number.

local panel = require("panel")

local COLORS = 6
local RADIUS = gfx.size("blob") / 2
local LEFT, RIGHT, TOP, BOTTOM = RADIUS, panel.WIDTH - RADIUS, RADIUS, panel.TOP - RADIUS
local SLOWEST, FASTEST = 0.5, 3
local BIRTHS_A_FRAME = 8192 -- starting a process costs more than a frame of its life, so a big step is spread out

local draw, write = gfx.draw, os.write
local count = 0

---@param number integer
---@param sprite integer
---@param x number
---@param y number
---@param dx number
---@param dy number
local function blob(number, sprite, x, y, dx, dy)
  while number <= count do
    x, y = x + dx, y + dy
    if x < LEFT or x > RIGHT then
      dx = -dx
    end
    if y < TOP or y > BOTTOM then
      dy = -dy
    end
    draw(sprite, x, y)
    write()
  end
end

---@param low number
---@param high number
---@return number
local function between(low, high)
  return low + math.random() * (high - low)
end

local swarm = {}

--- Moves the number of blobs toward `wanted`.
---@param wanted integer
---@return integer count how many there are in this frame
function swarm.approach(wanted)
  local before = count
  count = math.min(wanted, count + BIRTHS_A_FRAME)
  for number = before + 1, count do
    local heading, speed = between(0, 2 * math.pi), between(SLOWEST, FASTEST)
    local sprite = gfx.sprite("blob", number % COLORS + 1)
    local x, y = between(LEFT, RIGHT), between(TOP, BOTTOM)
    os.thread(blob, number, sprite, x, y, speed * math.cos(heading), speed * math.sin(heading))
  end
  return count
end

return swarm
