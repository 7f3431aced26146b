-- A player's ships, one after another.

local bullets = require("bullets")
local collide = require("collide")
local ease = require("ease")
local effects = require("effects")
local field = require("field")
local gun = require("gun")
local style = require("style")
local team = require("team")
local timer = require("timer")

---@class Ship: Point
---@field r number only this small core can be hit
---@field player Player
---@field bank number from -1, climbing, to 1, diving
---@field shield integer frames of safety left

local SPEED, FOCUSED_SPEED = 2.6, 1.3
local CORE_RADIUS, SHIELD_RADIUS, WARNING_RADIUS = 1.5, 20, 40
local POSES, FLAME_X = gfx.frames("ship1"), 23
local EDGE, TOP = 12, 26
local START_X, START_Y, SPACING = 70, 80, 36
local BANK_RATE = 0.15
local ENTRY_FRAMES, RESPAWN_FRAMES = 25, 40
local ENTRY_SHIELD, BOMB_SHIELD, FADING_SHIELD = 150, 80, 40

local ship = { SPEED = SPEED }

---@param self Ship
function ship.draw(self)
  local pose = math.floor(ease.lerp(1, POSES, (self.bank + 1) / 2) + 0.5)
  gfx.draw(gfx.animate("fx/flame"), self.x - FLAME_X, self.y)
  gfx.draw(gfx.sprite("ship" .. self.player.number, pose), self.x, self.y)
  if self.shield > FADING_SHIELD or self.shield % 8 >= 4 then
    gfx.circle(self.x, self.y, SHIELD_RADIUS, style.CYAN, { alpha = 0.15 })
    gfx.circle(self.x, self.y, SHIELD_RADIUS, style.CYAN, { outline = 1, alpha = 0.7 })
  end
end

--- Marks the core when it matters: while the ship is focused, or a bullet is close.
---@param self Ship
---@param is_focused boolean
local function draw_core(self, is_focused)
  if is_focused or os.near("bullet", self.x, self.y, WARNING_RADIUS)[1] then
    gfx.circle(self.x, self.y, 3, style.INK, { layer = style.BULLET_LAYER })
    gfx.circle(self.x, self.y, 2, style.WHITE, { layer = style.BULLET_LAYER })
  end
end

---@param self Ship
---@param pad Controls|everett.Pad
local function steer(self, pad)
  local speed = pad.x and FOCUSED_SPEED or SPEED
  if pad.dx ~= 0 and pad.dy ~= 0 then speed = speed / math.sqrt(2) end
  self.x = ease.clamp(self.x + speed * pad.dx, EDGE, style.WIDTH - EDGE)
  self.y = ease.clamp(self.y + speed * pad.dy, TOP, style.HEIGHT - EDGE)
  self.bank = ease.approach(self.bank, pad.dy, BANK_RATE)
end

---@param self Ship
local function bomb(self)
  self.player.bombs = self.player.bombs - 1
  self.shield = math.max(self.shield, BOMB_SHIELD)
  effects.shockwave(self, self.player)
  effects.sparks(self, 300, 14)
  effects.sound("fireball", self)
  os.post("quake", 5)
end

---@param self Ship
---@return boolean
local function is_hit(self)
  return os.near("bullet", self.x, self.y, self.r + bullets.RADIUS)[1] ~= nil
    or collide.first(self, os.read("foe")) ~= nil
    or field.is_wall(self.x, self.y)
end

--- Whether the ship lives through this frame. On Easy, that may cost it a bomb.
---@param self Ship
---@return boolean
local function survives(self)
  if self.shield > 0 or not is_hit(self) then return true end
  if not self.player.difficulty.is_forgiving or self.player.bombs == 0 then return false end
  bomb(self)
  self.shield = ENTRY_SHIELD
  return true
end

--- Flies one ship until it is hit.
---@param self Ship
local function fly(self)
  for t in timer.over(ENTRY_FRAMES, ease.out_quad) do
    self.x = ease.lerp(-START_X, START_X, t)
    ship.draw(self)
  end
  local next_shot, next_bomb = 0, 0
  while survives(self) do
    local pad, now = self.player.pilot(self), os.frame()
    steer(self, pad)
    if pad.a and now >= next_shot then
      gun.fire(self, pad.x)
      next_shot = now + gun.RELOAD_FRAMES
    end
    if pad.b and now >= next_bomb and self.player.bombs > 0 then
      bomb(self)
      next_bomb = now + BOMB_SHIELD
    end
    self.shield = math.max(0, self.shield - 1)
    ship.draw(self)
    draw_core(self, pad.x)
    os.write("ship", self)
  end
end

---@param player Player
---@return Ship
function ship.new(player)
  local y = START_Y + SPACING * player.number
  return { x = 0, y = y, r = CORE_RADIUS, player = player, bank = 0, shield = 0 }
end

--- The process of a player, which ends with the last life.
---@param player Player
---@param rumbles boolean
function ship.run(player, rumbles)
  gfx.layer(style.PLAY_LAYER)
  while player.lives > 0 do
    local self = ship.new(player)
    self.shield = ENTRY_SHIELD
    fly(self)
    team.lose_ship(player)
    effects.fireball(self)
    effects.sound("wreck", self)
    if rumbles then os.rumble(player.number, 20) end
    os.wait(RESPAWN_FRAMES)
  end
end

return ship
