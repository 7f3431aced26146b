-- Float arithmetic on locals and on fields: an escape-time fractal, and bodies under gravity.
local inside = 0
for row = 0, 299 do
  for column = 0, 299 do
    local cx, cy, x, y, turns = column / 150 - 1.5, row / 150 - 1, 0.0, 0.0, 0
    while turns < 80 and x * x + y * y <= 4 do
      x, y, turns = x * x - y * y + cx, 2 * x * y + cy, turns + 1
    end
    if turns == 80 then inside = inside + 1 end
  end
end

local bodies = {}
for i = 1, 8 do bodies[i] = { x = i * 1.5, y = i * i * 0.25, vx = 0.0, vy = 0.1 * i, mass = 1 / i } end
for _ = 1, 25000 do
  for i = 1, #bodies do
    local a = bodies[i]
    for j = i + 1, #bodies do
      local b = bodies[j]
      local dx, dy = b.x - a.x, b.y - a.y
      local pull = 0.001 / math.sqrt(dx * dx + dy * dy + 0.1)
      a.vx, a.vy = a.vx + dx * b.mass * pull, a.vy + dy * b.mass * pull
      b.vx, b.vy = b.vx - dx * a.mass * pull, b.vy - dy * a.mass * pull
    end
    a.x, a.y = a.x + a.vx * 0.01, a.y + a.vy * 0.01
  end
end
print(inside, math.floor(bodies[1].x))
