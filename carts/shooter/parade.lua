-- Ships that cruise for show, on the title screen and after a victory.

local ship = require("ship")
local style = require("style")

local SPREAD, BOB = 150, 14

--- The process of one ship.
---@param player Player
---@param y number
return function(player, y)
  gfx.layer(style.PLAY_LAYER)
  local self, side = ship.new(player), player.number == 1 and -1 or 1
  while true do
    local phase = 1.5 * os.clock() + 2 * player.number
    self.x = style.WIDTH / 2 + side * SPREAD + BOB * math.sin(phase / 2)
    self.y, self.bank = y + BOB * math.sin(phase), math.cos(phase)
    ship.draw(self)
    os.write()
  end
end
