-- Swarm: every blob on the screen is a process of its own. The cross gives more of them, or fewer.

local panel = require("panel")
local swarm = require("swarm")

local BACKGROUND = 0x262B4F
local COUNTS = { 1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768, 65536, 100000 }
local FIRST_LEVEL = 9

local level = FIRST_LEVEL
gfx.clear(BACKGROUND)
while true do
  local pressed = os.read1("controller").pressed
  if pressed.b then
    level = FIRST_LEVEL
  elseif pressed.up or pressed.right then
    level = math.min(level + 1, #COUNTS)
  elseif pressed.down or pressed.left then
    level = math.max(level - 1, 1)
  end
  panel.draw(swarm.approach(COUNTS[level]), level, #COUNTS)
  os.wait(1)
end
