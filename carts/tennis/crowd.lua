-- The spectators. Each is a process that jumps up when a point is won.

local style = require("style")

local LOOKS = 6 -- the sheet has a row of seated fans, then the same fans cheering
local SEAT_WIDTH = 11
local SEATS = 16
local BLOCK_LEFTS = { 6, 274 }
local ROW_YS = { 5, 15, 25 }
local TURNOUT = 0.85
local DIMMED = 0x8890B8 -- a seated crowd should not draw the eye from the ball
local JUMP_HEIGHT = 3
local JUMP_RATE = 0.25

---@param x number
---@param y number
local function fan(x, y)
  local look = math.random(LOOKS)
  local seated, cheering = gfx.sprite("fan", look), gfx.sprite("fan", LOOKS + look)
  local cheer_frames = 0
  gfx.layer(style.GROUND_LAYER)
  while true do
    if os.read1("point") then
      cheer_frames = math.random(30, 70)
    end
    if cheer_frames > 0 then
      cheer_frames = cheer_frames - 1
      local jump = JUMP_HEIGHT * math.abs(math.sin(cheer_frames * JUMP_RATE))
      os.write("gfx", { spr = cheering, x = x, y = y - jump })
    else
      os.write("gfx", { spr = seated, x = x, y = y, tint = DIMMED })
    end
  end
end

local crowd = {}

function crowd.seat()
  for row, y in ipairs(ROW_YS) do
    for _, left in ipairs(BLOCK_LEFTS) do
      for seat = 0, SEATS - 1 do
        if math.random() < TURNOUT then
          os.thread(fan, left + seat * SEAT_WIDTH + row % 2 * 3, y)
        end
      end
    end
  end
end

return crowd
