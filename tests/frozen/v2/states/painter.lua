-- A canvas that takes several ticks to draw, so that a state can stop inside `canvas:draw` with the old one on show.
-- Its cart.toml has `title = "Painter"` and `ram = 8`.

local canvas = gfx.canvas(200, 120)
while true do
  canvas:draw(function()
    gfx.clip(10, 10, 180, 100)
    gfx.circle(math.random(200), math.random(120), 20, math.random(0xFFFFFF), { alpha = 0.6 })
    if os.frame() == 5 then
      canvas:set(3, 3, 0xFF0000)
      for _ = 1, 50000000 do end
    end
    gfx.text(os.frame(), 90, 50)
  end)
  gfx.draw(canvas, 224, 126)
  os.write()
end
