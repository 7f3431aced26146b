-- Keeps processes blocked under everything that can call Lua, while input, cheats and chance reach the picture.

local total = 0

local function step(place)
  local pad, mouse = os.read("controller")[os.pid() % 4 + 1], os.read1("mouse")
  total = total * 31 + pad.dx + (pad.pressed.a and 5 or 0) + (pad.released.b and 7 or 0) + mouse.x + #os.read("place")
  total = total + mem.peek(os.frame() % 4) + mem.peek(mem.SAVE_RAM + 1000) + math.random(100)
  gfx.text(place, total % 400, os.pid() * 20 % 240, total & 0xFFFFFF)
  os.write("place", { place }, "gfx", { spr = "dot", x = mouse.x, y = mouse.y, angle = total % 7, sx = 3 })
end

local function repeating(place, body)
  os.thread(function()
    gfx.layer(os.pid() % 8)
    while true do
      local result = body(function() step(place) end)
      print(place, result, total)
    end
  end)
end

repeating("pcall", function(block) return pcall(function() block() error({}) end) end)
repeating("metamethod", function(block)
  return setmetatable({}, { __concat = function() block() return tostring({}) end }) .. 1
end)
repeating("iterator", function(block)
  for _ in function(_, n) block() return n < 2 and n + 1 or nil end, nil, 0 do total = total + 1 end
end)
repeating("sort", function(block)
  local list = { total % 5, 3, 1, 2 }
  table.sort(list, function(a, b) block() return a < b end)
  return table.concat(list)
end)
repeating("gsub", function(block) return (("abc"):gsub(".", function(c) block() return c .. total % 10 end)) end)
repeating("require", function()
  package.loaded.slow = nil
  return (require("slow"))
end)
repeating("coroutine", function(block)
  return coroutine.wrap(function() coroutine.yield(coroutine.wrap(function() block() return 1 end)()) end)()
end)
repeating("load", function(block) return load("local t = { x = " .. total .. " }; (...)(); return t.x")(block) end)
repeating("close", function(block)
  local pid = os.thread(function()
    local _ <close> = setmetatable({}, { __close = block })
    os.wait(100)
  end)
  os.wait(2)
  os.kill(pid)
end)

local function scene(depth)
  for _ = 1, 2 do
    gfx.backdrop({ alpha = 0.9 })
    step("world")
  end
  return depth < 2 and os.run(scene, depth + 1) or total
end

repeating("world", function()
  os.wait(8)
  gfx.clear(total & 0x3F3F3F)
  mem.poke(mem.PALETTES + 5, total & 0xFF)
  mem.poke(4, total & 0xFF)
  os.rumble(1, 3)
  save.write({ count = (save.read() or { count = 0 }).count + 1 })
  return os.run(scene, 1) + save.read().count
end)
