-- A level's road, as a loop of evenly spaced nodes. Lengths are metres: x is east, y is up and z is north. A heading is
-- clockwise from north. A place on the track is a distance from the start line, and an offset to the right.

local lerp = require("ease").lerp

---@class Node
---@field x number
---@field y number
---@field z number
---@field heading number
---@field bend number radians a metre, positive to the right
---@field slope number
---@field booster number? the offset of a booster between this node and the next

---@class Track
---@field level Level
---@field nodes Node[]
---@field spacing number
---@field length number
local Track = { ROAD = 7.5, RAIL = 10.5, BOOSTER = 1.8 } -- half of the width of each
Track.__index = Track

local SPACING = 6
local NEAREST, REACH, LOWEST, RISE, CORNER_ANGLE = 64, 34, 4, 6, 0.11
local ROUNDS, BLURS = 4, 4
local START_RUN = 8 -- nodes on each side of the start line
local BOOSTER_GAP, BOOSTER_RUN, STRAIGHT = 30, 7, 0.01 -- nodes between two, straight nodes after one, and their bend

--- The same direction, from -pi to pi.
---@param angle number
---@return number
function Track.wrap(angle)
  return (angle + math.pi) % (2 * math.pi) - math.pi
end

--- Walks round a loop in equal steps.
---@param loop Node[]
---@return Node[] nodes an even number of them, since the road's texture spans two
---@return number spacing
local function resample(loop)
  local lengths, total = {}, 0
  for i, a in ipairs(loop) do
    local b = loop[i % #loop + 1]
    lengths[i] = math.sqrt((b.x - a.x) ^ 2 + (b.z - a.z) ^ 2)
    total = total + lengths[i]
  end
  local count = 2 * math.floor(total / SPACING / 2)
  local nodes, i, along = {}, 1, 0
  for n = 1, count do
    while along > lengths[i] do
      i, along = i + 1, along - lengths[i]
    end
    local a, b, t = loop[i], loop[i % #loop + 1], along / lengths[i]
    nodes[n] = { x = lerp(a.x, b.x, t), y = lerp(a.y, b.y, t), z = lerp(a.z, b.z, t) }
    along = along + total / count
  end
  return nodes, total / count
end

--- Moves each node toward its neighbours, which rounds the corners and leaves the straights.
---@param nodes Node[]
local function blur(nodes)
  local last = nodes[#nodes]
  local x, y, z = last.x, last.y, last.z
  for i, node in ipairs(nodes) do
    local b = nodes[i % #nodes + 1]
    x, node.x = node.x, (x + 2 * node.x + b.x) / 4
    y, node.y = node.y, (y + 2 * node.y + b.y) / 4
    z, node.z = node.z, (z + 2 * node.z + b.z) / 4
  end
end

---@param level Level
---@return Node[]
local function outline(level)
  local loop = {}
  for i, corner in ipairs(level.corners) do
    local radius, y = NEAREST + REACH * corner.reach, LOWEST + RISE * corner.rise
    -- A corner is two points, so that even the sharpest has room for the road to turn in.
    for side = -1, 1, 2 do
      local angle = (2 * math.pi * i / #level.corners + side * CORNER_ANGLE) * (level.is_clockwise and 1 or -1)
      loop[#loop + 1] = { x = radius * math.sin(angle), y = y, z = radius * math.cos(angle) }
    end
  end
  return loop
end

--- The same loop, starting in the middle of its straightest stretch.
---@param nodes Node[]
---@return Node[]
local function from_start_line(nodes)
  local start, least = 1, math.huge
  for i = 1, #nodes do
    local bends = 0
    for j = i - START_RUN, i + START_RUN do
      bends = bends + math.abs(nodes[(j - 1) % #nodes + 1].bend)
    end
    if bends < least then
      start, least = i, bends
    end
  end
  return table.move(nodes, 1, start - 1, #nodes - start + 2, table.move(nodes, start, #nodes, 1, {}))
end

---@param nodes Node[]
local function lay_boosters(nodes)
  local last, run, count = -START_RUN, 0, 0
  for i, node in ipairs(nodes) do
    run = math.abs(node.bend) < STRAIGHT and run + 1 or 0
    if run > BOOSTER_RUN and i - last > BOOSTER_GAP and i < #nodes - START_RUN then
      nodes[i - BOOSTER_RUN].booster = (count % 3 - 1) * Track.ROAD / 2
      last, count = i, count + 1
    end
  end
end

---@param level Level
---@return Track
function Track.new(level)
  local nodes, spacing = resample(outline(level))
  for _ = 1, ROUNDS do
    for _ = 1, BLURS do
      blur(nodes)
    end
    nodes, spacing = resample(nodes)
  end
  for i, node in ipairs(nodes) do
    local a, b = nodes[(i - 2) % #nodes + 1], nodes[i % #nodes + 1]
    node.heading, node.slope = math.atan(b.x - a.x, b.z - a.z), (b.y - a.y) / (2 * spacing)
    node.bend = Track.wrap(math.atan(b.x - node.x, b.z - node.z) - math.atan(node.x - a.x, node.z - a.z)) / spacing
  end
  nodes = from_start_line(nodes)
  lay_boosters(nodes)
  return setmetatable({ level = level, nodes = nodes, spacing = spacing, length = #nodes * spacing }, Track)
end

---@param distance number
---@return Node before
---@return Node after
---@return number share of the way between them
function Track:span(distance)
  local nodes, steps = self.nodes, distance / self.spacing
  local i = math.floor(steps)
  return nodes[i % #nodes + 1], nodes[(i + 1) % #nodes + 1], steps - i
end

---@param distance number
---@return number heading
---@return number bend
---@return number slope
function Track:direction(distance)
  local a, b, t = self:span(distance)
  return a.heading + Track.wrap(b.heading - a.heading) * t, lerp(a.bend, b.bend, t), lerp(a.slope, b.slope, t)
end

---@param distance number
---@param offset number
---@return number x
---@return number y
---@return number z
function Track:place(distance, offset)
  local a, b, t = self:span(distance)
  local heading, bend = self:direction(distance)
  -- An arc bulges out from the line between two nodes. Without this the camera would jolt at each.
  offset = offset - bend * self.spacing ^ 2 * t * (1 - t) / 2
  local x, z = lerp(a.x, b.x, t), lerp(a.z, b.z, t)
  return x + offset * math.cos(heading), lerp(a.y, b.y, t), z - offset * math.sin(heading)
end

--- How far one distance is ahead of another, by the shorter way round.
---@param from number
---@param to number
---@return number
function Track:gap(from, to)
  return (to - from + self.length / 2) % self.length - self.length / 2
end

return Track
