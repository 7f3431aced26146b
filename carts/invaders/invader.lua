-- One invader. It keeps its place in the fleet until it is shot, or is told to dive.

local bullets = require("bullets")
local ease = require("ease")
local effects = require("effects")
local movements = require("movements")
local species = require("species")
local style = require("style")

---@class Target
---@field x number
---@field y number
---@field dx number its speed, for whoever aims at it
---@field is_diving boolean?

local SCALE, RADIUS = 3, 9
local TOP, COLUMN_WIDTH, ROW_HEIGHT = 22, 28, 21
local ENTRANCE_FRAMES, ENTRANCE_HEIGHT = 40, 130
local STEP_FRAMES, FLASH_FRAMES = 20, 6
local DIVE_SPEED, DIVE_STEERING, DIVE_DRAG = 1.7, 0.07, 0.96
local LANDING_Y = style.GROUND_Y - 16
local TROOP_POINTS, GUARD_POINTS = 10, 30

--- Swoops at the ship. One that misses comes round again from the top.
---@param self Target
local function dive(self)
  local ship = os.read1("ship", self)
  self.dx = self.dx * DIVE_DRAG + (ship.x > self.x and DIVE_STEERING or -DIVE_STEERING)
  self.x, self.y = self.x + self.dx, self.y + DIVE_SPEED
  self.is_diving = self.y < style.HEIGHT + RADIUS
end

---@param post Post
---@param level Level
---@param theme Theme
return function(post, level, theme)
  local self = { x = style.MIDDLE + post.column * COLUMN_WIDTH, y = 0, dx = 0 } ---@type Target
  local health, flash = post.is_guard and 2 or 1, 0
  local frames_away = ENTRANCE_FRAMES + 4 * math.abs(post.column)
  local was_diving = false

  while health > 0 do
    if self.is_diving then
      os.post("sound", not was_diving and "dive" or nil)
      dive(self)
      frames_away = ENTRANCE_FRAMES
    else
      local dx, dy = movements[level.movement](os.read1("sweeps", 0), post.column, post.row)
      local x, y = style.MIDDLE + post.column * COLUMN_WIDTH + dx, TOP + post.row * ROW_HEIGHT + dy
      self.x, self.dx = x, frames_away > 0 and 0 or x - self.x
      self.y = y - (y + ENTRANCE_HEIGHT) * (frames_away / ENTRANCE_FRAMES) ^ 2
      frames_away = math.max(0, frames_away - 1)
      os.post("landed", self.y > LANDING_Y or nil)
    end
    was_diving = self.is_diving or false

    if bullets.take("shot", self.x, self.y, RADIUS, RADIUS) then
      health, flash = health - 1, FLASH_FRAMES
      snd.play(health > 0 and "dent" or "pop", { pitch = 1.3 - 0.1 * post.row })
    end
    flash = math.max(0, flash - 1)
    effects.draw_with_shadow({
      spr = species.sprite(post.species, os.frame() // STEP_FRAMES + post.row),
      x = self.x,
      y = self.y,
      sx = SCALE,
      angle = self.is_diving and -0.4 * self.dx or 0,
      pal = theme.palettes[post.row],
      tint = post.is_guard and health < 2 and style.MIST or nil,
      flash = ease.mix(0, style.WHITE, flash / FLASH_FRAMES),
    })
    os.write("invader", self)
  end

  effects.burst(self.x, self.y, theme.colors[post.row], 1)
  os.exit("points", (post.is_guard and GUARD_POINTS or TROOP_POINTS) * (self.is_diving and 2 or 1))
end
