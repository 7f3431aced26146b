-- Calls the library with each argument in turn replaced by numbers that 32 bits cannot hold, and keeps all that comes.

local EDGES <const> = {
  1 << 31, (1 << 32) - 1, 1 << 32, (1 << 32) + 1, (1 << 32) + 2, -(1 << 32) + 1, -(1 << 31) - 1, 1 << 40, 1 << 62,
  math.maxinteger, math.mininteger, 3e9, 5e9 + 0.5, 1e30, -1e30, 1e300, math.huge, -math.huge, 0 / 0, -0.0, 5e-324,
}

local kept = {}

local function try(f, ...)
  for position = 1, select("#", ...) do
    for _, edge in ipairs(type((select(position, ...))) == "number" and EDGES or {}) do
      local arguments = { ... }
      arguments[position] = edge
      kept[#kept + 1] = { pcall(f, table.unpack(arguments)) }
    end
    -- What was drawn is measured and shown.
    os.write()
  end
end

for name, f in pairs(math) do
  if type(f) == "function" and name ~= "randomseed" then try(f, 3, 7) end
end
try(function(a, b) return a % b, a // b, a ^ b, a / b, -a, a .. b, a < b end, 3, 0.7)
try(function(a, b) return a << b, a >> b, ({ 1, 2, 3 })[a], ({ [b] = 1 })[b] end, 3, 2)
try(select, 1, "a", "b")
try(error, "message", 1)
try(tonumber, "11", 2)
try(debug.traceback, "message", 1)

try(string.sub, "abcdef", 2, 4)
try(string.byte, "abcdef", 2, 4)
try(string.char, 65)
try(string.rep, "ab", 2, "-")
try(string.find, "abcabc", "b+", 1)
try(function(at) return ("abc"):gmatch(".", at)() end, 1)
try(string.gsub, "abcabc", "b", "x", 1)
try(string.format, "%d %x %g %a %.3f %q", 1, 1, 1, 1, 1, 1)
try(string.pack, "jTfd", 1, 1, 1, 1)
try(string.unpack, "B", "abcdef", 1)
try(function(length) return string.unpack("s8", string.pack("j", length) .. "abc") end, 1)
kept.sizes = { pcall(string.packsize, "c2000000000c2000000000c2000000000") }

try(utf8.char, 65)
try(utf8.codepoint, "héllo", 1, 2)
try(utf8.len, "héllo", 1, 2)
try(utf8.offset, "héllo", 2, 1)
try(utf8.codes("héllo"), "héllo", 1)

try(function(at) return table.insert({ 1, 2, 3 }, at, 0) end, 1)
try(function(at) return table.remove({ 1, 2, 3 }, at) end, 1)
try(function(to) return table.move({ 1, 2, 3 }, 1, 2, to) end, 1)
try(table.concat, { 1, 2, 3 }, ",", 1, 2)
try(table.unpack, { 1, 2, 3 }, 1, 2)

local big = enum.pow(3, 200)
try(function(n) return tostring(big * n // 7 % (big - n)), tostring(big >> n) end, 1)
try(function(n) return tostring(big << n) end, 1)
try(function(n) return enum.list(enum.below(1 << 40)):at(n), enum.below(big):random() end, 1)
try(enum.pow, 3, 2)

local invader = gfx.invader(11173)
try(gfx.draw, invader, 100, 100, 0.5, 2, 3)
try(function(ox, alpha) gfx.draw { spr = invader, x = 9, y = 9, ox = ox, alpha = alpha } end, 1, 1)
try(gfx.rect, 1, 2, 30, 40, 0xFF)
try(gfx.ellipse, 1, 2, 30, 40, 0xFF00)
try(gfx.circle, 50, 50, 9, 0xFF0000)
try(gfx.line, 1, 2, 30, 40, 0xFFFF)
try(function(x, scale) gfx.text("a b\nc", x, 2, 0xFF, { scale = scale }) end, 1, 2)
try(function(scale) return gfx.measure(("wide "):rep(999), { scale = scale }) end, 1)
try(gfx.pixel, invader, 1, 1)
try(gfx.invader, 1)
try(gfx.set_color, 0, 1, 0xFF, 1)
try(gfx.cycle, 0, 1, 7, 1)
try(function(x, scale, angle)
  gfx.camera(0, { x = x, scale = scale, angle = angle })
  return gfx.unproject(0, gfx.project(0, 5, 6))
end, 1, 2, 0.5)
try(mem.peek, 1)
try(mem.poke, 1, 1)
try(os.rumble, 1, 9, 1, 1)
try(os.kill, 99)
try(function(x, radius)
  os.write("spot", { x = x, y = 2 }, "spot", { x = 5, y = 6 })
  return os.near("spot", x, 0, radius)
end, 1, 9)
try(function(value) return save.write { value }, save.read() end, 1)

assert(#kept > 2000)
os.write("kept", kept)
