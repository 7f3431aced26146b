-- A wall of invaders of mixed sizes, each a process. One that is shot leaves a hole, which smaller ones fill.

local collide = require("collide")
local shatter = require("shatter")
local sight = require("sight")
local style = require("style")
local tiling = require("tiling")
local timer = require("timer")
local ui = require("widgets")

local NAME = "FRACTAL"
local UNIT = 6 -- the pixels that the smallest invader takes, with its gap
local COLUMNS, ROWS = 74, 36
local LEFT, TOP = 2, style.BAR_HEIGHT
local GROW_FRAMES, REFILL_FRAMES, STAGGER_FRAMES = 8, 20, 24
local COLORS = { 0x56658F, 0x4F8FC8, 0x3FD6E0, 0x6FD08C, 0xCDE43C, 0xF5B335, 0xF5B335, 0xF0605D } -- by side

---@param column integer
---@param row integer
---@param side integer in units, and so its scale
local function invader(column, row, side)
  local color, size = COLORS[math.min(side, #COLORS)], side * UNIT
  local x, y = LEFT + (column + side / 2) * UNIT, TOP + (row + side / 2) * UNIT
  local self = { spr = gfx.invader(math.random(1, 32767)), x = x, y = y, w = size, h = size, tint = color }
  os.wait(math.random(STAGGER_FRAMES))
  for growth in timer.over(GROW_FRAMES) do
    self.sx = side * growth
    os.post("gfx", self, "invader", true)
  end
  while not collide.first(self, os.read("shot")) do
    os.write("gfx", self, "invader", true)
  end

  shatter(x, y, side, color)
  os.wait(REFILL_FRAMES)
  tiling(column, row, side, side, invader)
end

local function wall()
  os.thread(ui.frame, NAME, { "{b} Back", "{x} New wall", "Click to shoot, or use {dpad} and {a}" })
  os.thread(sight.run, sight.player())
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
