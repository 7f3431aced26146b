-- Berries, toadstools and the apple. Each is a process that lasts until the hedgehog marks it as spent.

local compass = require("compass")
local effects = require("effects")
local style = require("style")

local BERRY_POINTS, TOADSTOOL_POINTS, APPLE_POINTS = 10, 50, 500
local APPLE_FRAMES, APPLE_WARNING_FRAMES = 540, 120
local NIBBLE_PITCHES = { 1, 9 / 8, 4 / 3, 9 / 8 }
local GLINT_SPEED = 200 -- pixels a second

---@class Food
---@field kind string
---@field x number
---@field y number
---@field room Room? the nearest
---@field spent boolean?

local food = {}

---@param room Room
---@param x number
---@param y number
local function berry(room, x, y)
  local self = { kind = "berry", room = room, x = x, y = y }
  while not self.spent do
    gfx.draw(gfx.animate("berry", os.clock() + (x + y) / GLINT_SPEED), x, y)
    os.write("food", self, "left", self)
  end
  snd.play("nibble", { pitch = NIBBLE_PITCHES[#os.read("left") % #NIBBLE_PITCHES + 1] })
  os.exit("points", BERRY_POINTS)
end

---@param room Room
local function toadstool(room)
  local self = { kind = "toadstool", room = room, x = room.x, y = room.y }
  while not self.spent do
    gfx.circle(self.x, self.y, 10 + os.frame() // 16 % 2, style.GOLD, { alpha = 0.14 })
    gfx.draw(gfx.animate("toadstool"), self.x, self.y)
    os.write("food", self, "left", self)
  end
  effects.burst(self.x, self.y, style.GOLD, 14)
  os.exit("points", TOADSTOOL_POINTS, "sound", "toadstool")
end

--- Falls when half of the berries are gone, and does not stay for long.
---@param room Room
local function apple(room)
  os.wait(1)
  local half = #os.read("left") // 2
  while #os.read("left") > half do
    os.wait(1)
  end
  local self = { kind = "apple", spr = "apple", x = room.x, y = room.y }
  effects.burst(self.x, self.y, style.WHITE, 8)
  for frames = APPLE_FRAMES, 1, -1 do
    self.alpha = frames < APPLE_WARNING_FRAMES and frames // 6 % 2 or 1
    os.write("food", self, "gfx", self)
    if self.spent then
      effects.award(APPLE_POINTS, self.x, self.y)
      os.exit("sound", "apple")
    end
  end
end

--- Puts food in every passage, and in every room but the hedgehog's and the burrows.
---@param maze Maze
function food.scatter(maze)
  local special = { [maze.start] = apple } ---@type table<Room, function|false>
  for index, room in ipairs(maze:corners(1)) do
    special[room] = index <= maze.season.toadstools and toadstool or nil
  end
  for _, room in ipairs(maze:corners(0)) do
    special[room] = false
  end
  for _, room in ipairs(maze.rooms) do
    if special[room] ~= false then
      os.thread(special[room] or berry, room, room.x, room.y)
    end
    for _, direction in ipairs({ compass.right, compass.down }) do
      local beyond = room.exits[direction]
      if beyond then
        os.thread(berry, room, (room.x + beyond.x) / 2, (room.y + beyond.y) / 2)
      end
    end
  end
end

return food
