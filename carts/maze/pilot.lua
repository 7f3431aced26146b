-- Plays the game from what its processes publish, for the demo and for bot.lua.

local Maze = require("maze")

local TURNING_PIXELS = 3 -- it chooses its way when a room is this near
local BRAVE_FRAMES = 50 -- with more of a roll left than this, it ignores the chasers
local PANIC_PIXELS = 34
local STILL = { dx = 0, dy = 0 }

--- How far each room is from danger.
---@return table<Room, integer>
local function clearances()
  local rooms = {}
  for _, danger in ipairs(os.read("danger")) do
    rooms[#rooms + 1] = danger.room
  end
  rooms[#rooms + 1] = os.read1("landing")
  return Maze.distances(rooms)
end

---@param key string
---@param from Room
---@param to Room
---@return boolean
local function lies_between(key, from, to)
  return #os.near(key, (from.x + to.x) / 2, (from.y + to.y) / 2, Maze.PITCH / 2 + 1) > 0
end

--- Searches the rooms that it can reach before any chaser: for the nearest food, or else for the safest place.
---@param start Room
---@param brave boolean
---@return Direction?
local function choose(start, brave)
  local clearance = brave and {} or clearances()
  local queue, seen = { { room = start, steps = 0 } }, { [start] = true }
  local escape, safest = nil, 0
  for _, visit in ipairs(queue) do
    for direction, room in pairs(visit.room.exits) do
      local first, margin = visit.first or direction, clearance[room] or math.huge
      local is_safe = margin > math.min(visit.steps + 1, 3) and (brave or not lies_between("danger", visit.room, room))
      if is_safe and lies_between("food", visit.room, room) then
        return first
      elseif margin > safest and (is_safe or visit.steps == 0) then
        escape, safest = first, margin
      end
      if is_safe and not seen[room] then
        seen[room], queue[#queue + 1] = true, { room = room, steps = visit.steps + 1, first = first }
      end
    end
  end
  return escape
end

---@return { dx: integer, dy: integer } pad
return function()
  local hedgehog = os.read1("hedgehog") ---@type Sighting?
  if not hedgehog then
    return STILL
  end
  local way, brave = nil, hedgehog.rolling > BRAVE_FRAMES
  if hedgehog.along == 0 or hedgehog.along > Maze.PITCH - TURNING_PIXELS then
    way = choose(hedgehog.room, brave)
  elseif not brave then
    local heading, reach = hedgehog.direction, PANIC_PIXELS / 2
    local threats = os.near("danger", hedgehog.x + heading.dx * reach, hedgehog.y + heading.dy * reach, reach - 4)
    way = #threats > 0 and heading.back or nil
  end
  return way and { dx = way.dx, dy = way.dy } or STILL
end
