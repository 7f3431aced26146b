-- Keeps made sprites, batches, palettes, cameras, map edits and sounds changing with the input, across nested worlds.

local total = 0

local function stir()
  total = (total * 31 + os.read1("controller").dx + math.random(1000)) % 100003
  return total
end

local function scribble(x, y)
  gfx.draw(gfx.new_sprite({ { stir() % 4, 1 }, "23" }, gfx.new_palette({ stir() % 9, 0xFF00FF })), x, y, 0, 9)
  gfx.circle(x, y, stir() % 9, stir(), { outline = true })
  gfx.text("aé", x, y, nil, { font = "tiny", scale = 3 })
  gfx.draw(gfx.invader(stir(), true), x + 20, y, 0, 4)
end

local kept = gfx.batch(scribble, 0, 0)

local function draw()
  map.set("cave", "ground", stir() % 20, stir() % 20, map.objects("cave")[2].tile - stir() % 4)
  gfx.map("cave", stir() % 9, 0)
  gfx.draw(map.tile("cave", stir() % 4).spr, 50, 50)
  gfx.draw(kept, stir() % 400, 100)
  kept = gfx.batch(scribble, stir() % 20, 0)
  gfx.draw(gfx.animate("things/bar"), 9, 99)
  gfx.cycle(0, 1, 3, stir())
  gfx.camera(0, { cx = 20, cy = 40, angle = stir() % 3, height = stir() % 2 * 20, horizon = 0, scale = 8 })
  snd.set(snd.play("tone", { loop = stir() % 2 == 0 }), { pitch = 1 + stir() % 3, fade = 5 })
end

local function scene(depth)
  snd.music(depth == 1 and "tone" or "steady", { fade = 4 })
  for _ = 1, 2 do
    gfx.backdrop({ layer = 1, alpha = 0.5 })
    draw()
    os.write("sound", "steady")
  end
  draw()
  return depth < 2 and os.run(scene, depth + 1) or total
end

while true do
  draw()
  print("world", os.run(scene, 1), map.info("cave").columns)
  os.write()
end
