-- Every dungeon has a number, and every number is a dungeon that can be finished.
--
-- A floor is nine rooms, three by three. Passages run along its top row and down its left column, and a level says
-- only whether each of the other four rooms opens upward, to the left, or both ways:
--
--     o-o-o      o-o-o
--     |   |      | | |
--     o-o o      o o-o      and so on
--     | |        |   |
--     o o-o      o-o o
--
-- It follows that:
--
--   * every room leads to the top left one, and so to every other;
--   * the nine roles are dealt one to a room, so there is always one key and one hatch;
--   * the hatch is the only lock, so the key is never behind it.
--
-- plans.lua keeps the way through each room clear.

local floors = require("floors")
local plans = require("plans")

---@class FloorLevel
---@field doors ("up"|"left"|"both")[] for the four rooms, in reading order
---@field roles integer[] for each room, in reading order, its place in the floor's list of roles
---@field shift integer which plan goes with which role

---@alias Level FloorLevel[]

local floor = enum.record({
  doors = enum.array(enum.of({ "up", "left", "both" }), 4),
  roles = enum.permutations(9),
  shift = enum.below(#plans),
})

return { ALL = enum.array(floor, #floors) }
