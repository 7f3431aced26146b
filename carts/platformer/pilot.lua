-- The computer's way of playing, for the demo and for bot.lua. From each landing it searches for a way to the next that
-- touches no creature, by trying moves on a copy of the hero's body, and then presses those buttons.

local creature = require("creature")
local motion = require("motion")

local CLEARANCE = 3 -- pixels kept from a creature
local LANDING_REACH, HAUNT_REACH = 18, 24
local PATIENCE = 600 -- the most frames from one landing to the next
local HASTE = 0.25 -- the pixels of progress that a frame is worth
local CRUISING_Y = 130
local TRIES_A_FRAME = 12
-- States that differ by less than this count as one, which keeps the search small.
local LAND_GRAIN, WATER_GRAIN = { x = 4, y = 8, age = 12 }, { x = 16, y = 10, age = 64 }

---@class Move
---@field dx integer
---@field frames integer its least length. On land it goes on until the hero stands again
---@field hold integer? the frames for which A is held
---@field from integer? the first frame in which dx is held
---@field to integer? the last
---@field down boolean?
---@field only_below number? A is pressed only by a hero who is lower than this

---@type Move[] in the order that they are tried
local LAND_MOVES = {
  { dx = 1, frames = 6 },
  { dx = 1, frames = 1, hold = 30 },
  { dx = 1, frames = 1, hold = 8 },
  { dx = 1, frames = 1, hold = 30, to = 20 },
  { dx = 1, frames = 1, hold = 30, from = 12 },
  { dx = 0, frames = 12 },
  { dx = -1, frames = 12 },
}

---@type Move[]
local WATER_MOVES = {
  { dx = 1, frames = 12, hold = 1, only_below = CRUISING_Y },
  { dx = 1, frames = 12, hold = 1 },
  { dx = 1, frames = 12, down = true },
  { dx = 0, frames = 16, hold = 1 },
  { dx = 0, frames = 16, down = true },
  { dx = -1, frames = 16 },
}

---@class Attempt a state that some moves lead to
---@field body Body
---@field move Move? the last of them
---@field before Attempt?
---@field tried integer how many moves have been tried from here
---@field promise number

---@param body Body
---@return Body
local function snapshot(body)
  local copy = {}
  for name, value in pairs(body) do
    copy[name] = value
  end
  return copy
end

---@param body Body
---@param haunts Haunt[]
---@return boolean
local function is_in_danger(body, haunts)
  local across, down = (body.w + creature.SIZE) / 2 + CLEARANCE, (body.h + creature.SIZE) / 2 + CLEARANCE
  for _, haunt in ipairs(haunts) do
    if body.x > haunt.left - across and body.x < haunt.right + across then
      local x, y = creature.place(haunt, body.age)
      if math.abs(x - body.x) < across and math.abs(y - body.y) < down then
        return true
      end
    end
  end
  return false
end

---@param move Move
---@param frame integer
---@param body Body
---@return Pad
local function buttons(move, frame, body)
  local is_steering = frame >= (move.from or 1) and frame <= (move.to or math.huge)
  local a = frame <= (move.hold or 0) and (frame == 1 or body.dy < 0) and body.y > (move.only_below or -math.huge)
  return { dx = is_steering and move.dx or 0, a = a, down = move.down, pressed = { a = a and frame == 1 } }
end

---@param from Attempt
---@param move Move
---@param course Course
---@param haunts Haunt[]
---@return Attempt? attempt nil if the move would hurt
local function try(from, move, course, haunts)
  local body, frame = snapshot(from.body), 0
  repeat
    frame = frame + 1
    local event = motion.step(body, buttons(move, frame, body), course)
    if event == "thorns" or event == "pit" or frame > PATIENCE or is_in_danger(body, haunts) then
      return nil
    end
  until frame >= move.frames and (body.is_grounded or course.theme.is_flooded)
  return { body = body, move = move, before = from, tried = 0, promise = body.x - HASTE * body.age }
end

--- A best-first search, which tries one move at a time from the most promising attempt, and yields before each.
---@param start Body
---@param goal Point
---@param course Course
---@return Attempt?
local function search(start, goal, course)
  local moves, haunts = course.theme.is_flooded and WATER_MOVES or LAND_MOVES, {}
  for _, haunt in ipairs(course.haunts) do
    haunts[#haunts + 1] = haunt.right > start.x - HAUNT_REACH and haunt.left < goal.x + HAUNT_REACH and haunt or nil
  end
  local grain = course.theme.is_flooded and WATER_GRAIN or LAND_GRAIN
  local open, seen = { { body = start, tried = 0, promise = -math.huge } }, {}
  while #open > 0 do
    coroutine.yield()
    local best = open[#open]
    best.tried = best.tried + 1
    open[#open] = best.tried < #moves and best or nil
    local attempt = try(best, moves[best.tried], course, haunts)
    if attempt then
      local body = attempt.body
      if math.abs(body.x - goal.x) < LANDING_REACH then
        return attempt
      end
      local likeness = ("%d %d %d"):format(body.x // grain.x, body.y // grain.y, body.age // grain.age)
      if not seen[likeness] and body.x < goal.x and body.age < start.age + PATIENCE then
        seen[likeness] = true
        local place = #open + 1
        while place > 1 and open[place - 1].promise > attempt.promise do
          place = place - 1
        end
        table.insert(open, place, attempt)
      end
    end
  end
end

--- Adds to a route, landing by landing, until the beacon is reached or there is no way on.
---@param route Attempt[]
---@param body Body
---@param course Course
local function plan(route, body, course)
  for landing = 2, #course.landings do
    local attempt, place = search(body, course.landings[landing], course), #route + 1
    if not attempt then
      return
    end
    body = attempt.body
    while attempt and attempt.before do
      table.insert(route, place, attempt)
      attempt = attempt.before
    end
  end
end

---@param course Course
---@return fun(body: Body): Pad pilot to be called once a frame
return function(course)
  local route, think, is_planned = {}, nil, false
  return function(body)
    if route[1] and route[1].body.age <= body.age then
      table.remove(route, 1)
    end
    think = think or coroutine.wrap(function()
      plan(route, snapshot(body), course)
      is_planned = true
    end)
    -- It thinks ahead a little in every frame, so that a hard piece does not make one frame late.
    local tries = 0
    while not is_planned and (tries < TRIES_A_FRAME or not route[1]) do
      think()
      tries = tries + 1
    end
    local step = route[1]
    return step and buttons(step.move, body.age - step.before.body.age + 1, body) or { dx = 0, pressed = {} }
  end
end
