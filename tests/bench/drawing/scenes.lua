-- What moves in the drawing benchmarks. Everett and LÖVE both run this, and pyxel_drawing.py says the same in Python.
local scenes = {}

scenes.LINE = ("The quick brown fox jumps over the lazy dog. "):rep(2):sub(1, 74)

--- Things scattered over the screen, each with a size from 8 to 40 and one of 15 colours.
function scenes.scatter(count)
  local things = {}
  for i = 1, count do things[i] = { x = i * 37 % 448, y = i * 91 % 251, size = 8 + i % 33, color = 1 + i % 15 } end
  return things
end

--- Gives the grains of sand as `{ x1, y1, x2, y2... }`, and the function that moves each once. A grain that comes to
--- the floor starts again at the top.
function scenes.sand()
  local full, grains = {}, {}
  for cell = 1, 448 * 253 do full[cell] = false end
  for i = 1, 20000 do
    local x, y = 1 + i * 37 % 446, i * 91 % 251
    grains[2 * i - 1], grains[2 * i], full[y * 448 + x] = x, y, true
  end
  return grains, function(frame)
    local side = frame % 2 * 2 - 1
    for i = 1, #grains, 2 do
      local x, y = grains[i], grains[i + 1]
      local to_x, to_y = x, (y + 1) % 252
      if full[to_y * 448 + x] and x > 1 and x < 446 then to_x = x + side end
      if not full[to_y * 448 + to_x] then
        full[y * 448 + x], full[to_y * 448 + to_x], grains[i], grains[i + 1] = false, true, to_x, to_y
      end
    end
  end
end

return scenes
