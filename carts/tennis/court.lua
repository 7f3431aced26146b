-- The court: its measurements, its two sides, and the process that draws it.

local style = require("style")

---@class Side
---@field number integer 1 or 2: its pad, and its frame of the paddle sprite
---@field x number where its paddle stands
---@field facing integer the sign of x toward the net
---@field color integer
---@field paddle string the key to which its paddle writes

local court = {
  WIDTH = 448,
  HEIGHT = 252,
  TOP = 40,
  BOTTOM = 244,
  NET_X = 224,
  MIDDLE_Y = 142,
  HALF_LENGTH = 175, -- from the net to a baseline

  ---@type Side
  LEFT = { number = 1, x = 30, facing = 1, color = style.CORAL, paddle = "left paddle" },
  ---@type Side
  RIGHT = { number = 2, x = 418, facing = -1, color = style.CYAN, paddle = "right paddle" },
}

---@param side Side
---@return Side
function court.opponent(side)
  return side == court.LEFT and court.RIGHT or court.LEFT
end

function court.run()
  gfx.layer(style.GROUND_LAYER)
  while true do
    os.write("gfx", { spr = "court", x = court.WIDTH / 2, y = court.HEIGHT / 2 })
  end
end

return court
