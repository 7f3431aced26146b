-- The mothership, which ends a level of the second version.

local bullets = require("bullets")
local ease = require("ease")
local effects = require("effects")
local species = require("species")
local style = require("style")

local SCALE, RADIUS = 10, 25
local HOVER_Y, REACH = 74, 130
local ENTRANCE_FRAMES, FLASH_FRAMES, STEP_FRAMES = 90, 5, 16
local FRAMES_A_VOLLEY = { 110, 90, 74, 62 } -- by fury
local FAN_SPREAD = 0.55
local BAR_GAP = 9
local PUPIL, GLANCE = 4, 3
local POINTS = 500

---@param self Target
---@param health number from 0 to 1
local function draw_bar(self, health)
  local left, top = self.x - RADIUS, self.y - RADIUS - BAR_GAP
  gfx.rect(left - 1, top - 1, 2 * RADIUS + 2, 5, style.INK)
  gfx.rect(left, top, 2 * RADIUS * health, 3, style.RED)
end

--- They follow the ship.
---@param self Target
local function draw_pupils(self)
  local glance = GLANCE * (os.read1("ship", self).x - self.x) / style.MIDDLE
  for side = -1, 1, 2 do
    gfx.rect(self.x + side * SCALE + glance - PUPIL / 2, self.y - SCALE - 1, PUPIL, PUPIL + 2, style.INK)
  end
end

--- Blocks until it is destroyed.
---@param level Level
---@param theme Theme
return function(level, theme)
  local self = { x = style.MIDDLE, y = -RADIUS, dx = 0 } ---@type Target
  local full_health = 10 + 3 * level.fury
  local health, flash, age = full_health, 0, 0
  snd.play("alarm")

  while health > 0 do
    age = age + 1
    local entrance = math.min(1, age / ENTRANCE_FRAMES)
    local angle = age * (0.009 + 0.002 * level.pace)
    local x = style.MIDDLE + REACH * math.sin(angle)
    self.x, self.dx = x, x - self.x
    self.y = HOVER_Y + 12 * math.sin(2 * angle) - (HOVER_Y + RADIUS) * (1 - entrance) ^ 2

    if entrance == 1 and age % FRAMES_A_VOLLEY[level.fury] == 0 then
      local wing = level.fury > 2 and 2 or 1
      for place = -wing, wing do
        os.thread(bullets.bomb, self.x, self.y + RADIUS, place * FAN_SPREAD, theme.bomb_speed)
      end
    end
    if bullets.take("shot", self.x, self.y, RADIUS, RADIUS) then
      health, flash = health - 1, FLASH_FRAMES
      snd.play("dent", { pitch = 1.2 - 0.6 * health / full_health })
    end
    flash = math.max(0, flash - 1)
    effects.draw_with_shadow({
      spr = species.sprite(level.mothership, age // STEP_FRAMES),
      x = self.x,
      y = self.y,
      sx = SCALE,
      pal = theme.palettes[1],
      flash = ease.mix(0, style.WHITE, flash / FLASH_FRAMES),
    })
    draw_pupils(self)
    draw_bar(self, entrance * health / full_health)
    os.write("invader", self)
  end

  effects.explode(self.x, self.y, theme.colors[1])
  effects.award(self.x, self.y, POINTS)
end
