-- A level in miniature, for the level menu.

local formation = require("formation")
local shield = require("shield")
local species = require("species")
local style = require("style")
local themes = require("themes")

local COLUMN_WIDTH, ROW_HEIGHT = 15, 13
local SHIELD_TOP, SHIP_Y = 70, 88
local STEP_FRAMES = 20

---@param level Level
---@param left number
---@param top number
---@param width number
---@param height number
return function(level, left, top, width, height)
  local theme, middle, scale = themes[level.theme], left + width / 2, width / style.WIDTH
  gfx.draw(theme.sky, middle, top + height / 2, 0, scale, height / style.HEIGHT)
  for _, post in ipairs(formation(level)) do
    gfx.draw({
      spr = species.sprite(post.species, os.frame() // STEP_FRAMES + post.row),
      x = middle + post.column * COLUMN_WIDTH,
      y = top + post.row * ROW_HEIGHT,
      sx = 2,
      pal = theme.palettes[post.row],
    })
  end
  local bricks = shield.bricks(level, theme)
  for _, x in ipairs(shield.places(level)) do
    for _, brick in ipairs(bricks) do
      gfx.rect(left + x * scale + 2 * brick.dx - 1, top + SHIELD_TOP + 2 * brick.dy, 2, 2, brick.color)
    end
  end
  gfx.draw(theme.ship, middle, top + SHIP_Y)
end
