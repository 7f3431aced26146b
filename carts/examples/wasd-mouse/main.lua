-- W, A, S and D walk, a click throws a spark at the pointer, and the wheel turns the lantern up and down.
-- Ghosts find their way to you by `path.find`, and you see only what `path.field_of_view` lights.

local collide, ease, path, vector = require("collide"), require("ease"), require("path"), require("vector")

local TILE, COLUMNS, ROWS = 14, 32, 18
local walls, lit, hero, light, banished = {}, {}, { x = 16.5 * TILE, y = 9.5 * TILE, w = 8, h = 8 }, 6, 0

for cell = 0, COLUMNS * ROWS - 1 do
  -- Pillars stand only on every other column and row, so they never close a way.
  local column, row = cell % COLUMNS, cell // COLUMNS
  walls[cell] = column % 2 == 1 and row % 2 == 0 and math.random() < 0.5
end
local cave = collide.grid(function(column, row)
  return column < 1 or row < 1 or column > COLUMNS - 2 or row > ROWS - 2 or walls[row * COLUMNS + column]
end, TILE)

local function is_lit(thing) return lit[math.floor(thing.y / TILE) * COLUMNS + math.floor(thing.x / TILE)] end

local function spark(velocity)
  local me = { x = hero.x, y = hero.y, r = 3 }
  repeat
    local stopped_x, stopped_y = cave:move(me, velocity.x, velocity.y)
    gfx.circle(me.x, me.y, 2, 0xFFD04A, { layer = 1 })
    os.write("spark", me)
  until stopped_x or stopped_y or me.spent
end

local function ghost()
  local column, row = math.random(0, 1) * (COLUMNS - 3) + 1, math.random(0, 7) * 2 + 1
  local me = { x = (column + 0.5) * TILE, y = (row + 0.5) * TILE, r = 5, spr = gfx.invader(15823), sx = 2, layer = 1 }
  while true do
    local _, hero_column, hero_row = cave:at(hero.x, hero.y)
    local step = path.find(cave, column, row, hero_column, hero_row)[1] or { column = column, row = row }
    for _ = 1, 2 * TILE do
      me.x, me.y = me.x + (step.column - column) / 2, me.y + (step.row - row) / 2
      local hit = collide.first(me, os.read("spark"))
      if hit then
        hit.spent, banished = true, banished + 1
        os.exit("sound", "ghost")
      end
      if collide.overlap(me, hero) then os.exit("done", "Ghosts banished: " .. banished) end
      os.write("gfx", is_lit(me) and me or nil)
    end
    column, row = step.column, step.row
  end
end

local function update()
  local keys, mouse = os.read1("keyboard"), os.read1("mouse")
  local walk = vector((keys.d and 1 or 0) - (keys.a and 1 or 0), (keys.s and 1 or 0) - (keys.w and 1 or 0))
  cave:move(hero, (walk:normalized() * (keys.lshift and 2.4 or 1.4)):unpack())
  light = ease.clamp(light + mouse.wheel, 3, 14)
  local aim = vector(mouse.x - hero.x, mouse.y - hero.y)
  if mouse.pressed.left and aim:length() > 0 then
    os.thread(spark, aim:normalized() * 4)
    snd.play("throw", { volume = 0.4 })
  end
  if os.frame() % 90 == 0 then os.thread(ghost) end
end

local function draw()
  local _, column, row = cave:at(hero.x, hero.y)
  lit = {}
  for _, cell in ipairs(path.field_of_view(cave, column, row, light)) do
    lit[cell.row * COLUMNS + cell.column] = true
    local color = cave.kind_of(cell.column, cell.row) and 0xC8A070 or 0x4A4060
    local dimness = vector(cell.column - column, cell.row - row):length() / (light + 2)
    gfx.rect(cell.column * TILE, cell.row * TILE, TILE, TILE, ease.mix(color, 0, dimness))
  end
  local mouse = os.read1("mouse")
  gfx.circle(hero.x, hero.y, 4, 0x7CE07C, { layer = 1 })
  gfx.circle(mouse.x, mouse.y, 4, 0xFFFFFF, { outline = 1, layer = 2 })
  gfx.text(banished .. "   W A S D walk, a click throws, the wheel lights", 4, 2, 0xFFFFFF, { layer = 2 })
end

os.loop(update, draw)
