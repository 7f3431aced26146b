-- A wall of invaders of mixed sizes, each a process. One that is shot leaves a hole, which smaller ones fill.

local sight = require("sight")
local style = require("style")
local tiling = require("tiling")
local ui = require("ui")

local NAME = "FRACTAL"
local UNIT = 6 -- the pixels that the smallest invader takes, with its gap
local COLUMNS, ROWS = 74, 36
local LEFT, TOP = 2, style.BAR_HEIGHT
local GROW_FRAMES, REFILL_FRAMES, STAGGER_FRAMES = 8, 20, 24
local SHARDS, SHARD_FRAMES, GRAVITY = 12, 26, 0.15
local COLORS = { 0x56658F, 0x4F8FC8, 0x3FD6E0, 0x6FD08C, 0xCDE43C, 0xF5B335, 0xF5B335, 0xF0605D } -- by side

---@param x number
---@param y number
---@param side integer
---@param color integer
local function shard(x, y, side, color)
  local heading, speed = math.random() * 2 * math.pi, (0.5 + math.random()) * math.sqrt(side)
  local dx, dy = speed * math.cos(heading), speed * math.sin(heading) - 1
  gfx.layer(style.POINTER_LAYER)
  for frames_left = SHARD_FRAMES, 1, -1 do
    local size = math.ceil(side * frames_left / SHARD_FRAMES)
    x, y, dy = x + dx, y + dy, dy + GRAVITY
    gfx.rect(x - size / 2, y - size / 2, size, size, color)
    os.wait(1)
  end
end

---@param column integer
---@param row integer
---@param side integer
---@return boolean
local function is_shot(column, row, side)
  local shot = os.read1("shot")
  if not shot then
    return false
  end
  local across, down = (shot.x - LEFT) // UNIT - column, (shot.y - TOP) // UNIT - row
  return across >= 0 and across < side and down >= 0 and down < side
end

---@param column integer
---@param row integer
---@param side integer in units, and so its scale
local function invader(column, row, side)
  local color = COLORS[math.min(side, #COLORS)]
  local x, y = LEFT + (column + side / 2) * UNIT, TOP + (row + side / 2) * UNIT
  local self = { spr = gfx.invader(math.random(1, 32767)), x = x, y = y, tint = color }
  os.wait(math.random(STAGGER_FRAMES))
  for frame = 1, GROW_FRAMES do
    self.sx = side * frame / GROW_FRAMES
    os.write("gfx", self, "invader", true)
  end
  while not is_shot(column, row, side) do
    os.write("gfx", self, "invader", true)
  end

  snd.play("pop", { pitch = 2.5 / math.sqrt(side), pan = 2 * x / style.WIDTH - 1 })
  for _ = 1, SHARDS do
    os.thread(shard, x, y, side, color)
  end
  os.wait(REFILL_FRAMES)
  tiling(column, row, side, side, invader)
end

local function wall()
  os.thread(ui.frame, NAME, { "PAD/MOUSE", "Aim", "A", "Shoot", "X", "New wall", "B", "Back" })
  os.thread(sight)
  tiling(0, 0, COLUMNS, ROWS, invader)
  repeat
    os.write("status", #os.read("invader") .. " invaders")
  until ui.pressed("x")
  return "again"
end

local function run()
  while os.run(wall) == "again" do
    snd.play("choose")
  end
end

local ABOUT = "A wall with no gaps. Shoot one,\nand smaller ones fill the hole."
return { name = NAME, about = ABOUT, emblem = 16031, run = run }
