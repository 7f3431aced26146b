-- Foes in formation. Each wave is a process that takes the height at which it comes, and the canyon's map names them.

local foes = require("foes")

---@type table<string, fun(y: number)>
local waves = { cruiser = foes.cruiser }

function waves.darts(y)
  for _ = 1, 6 do
    os.thread(foes.dart, y)
    os.wait(10)
  end
end

function waves.pincer(y)
  for row = 1, 5 do
    os.thread(foes.dart, y - 10 * row)
    os.thread(foes.dart, y + 10 * row)
    os.wait(11)
  end
end

function waves.snake(y)
  for link = 1, 10 do
    os.thread(foes.spinner, y, link % 3 == 0)
    os.wait(11)
  end
end

function waves.mantas(y)
  os.thread(foes.manta, 360, y - 34)
  os.wait(20)
  os.thread(foes.manta, 390, y + 34)
end

function waves.pod(y)
  foes.pod(y, "power")
end

function waves.supply(y)
  foes.pod(y, "bomb")
end

return waves
