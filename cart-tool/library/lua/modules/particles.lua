-- Sparks, smoke and rain. Each burst is a process of its own, so it needs no update call and ends with its world.

local particles = {}

local cos, sin, random, pi = math.cos, math.sin, math.random, math.pi

local DEFAULTS = {
  life = 30, speed = { 0.5, 2 }, angle = { 0, 2 * pi }, spin = 0, radius = 0, gravity = 0, wind = 0, drag = 0,
  size = 1, alpha = 1, colors = { 0xFFFFFF }, round = false, spr = false, layer = false, z = false, blend = false,
}
local RANGES = { "life", "speed", "angle", "spin", "size", "alpha" }

--- A checked copy with every default filled in, and each range as a pair.
---@param given table?
---@return table
local function read_style(given)
  if given ~= nil and type(given) ~= "table" then error(("a style must be a table, not %s"):format(type(given))) end
  local style = {}
  for name, value in pairs(DEFAULTS) do style[name] = value or nil end
  for name, value in pairs(given or {}) do
    if DEFAULTS[name] == nil then error(("there is no option '%s'"):format(name)) end
    style[name] = value
  end
  for _, name in ipairs(RANGES) do
    local range = type(style[name]) == "table" and style[name] or { style[name], style[name] }
    if type(range[1]) ~= "number" or type(range[2]) ~= "number" then
      error(("'%s' must be a number or a pair of numbers"):format(name))
    end
    style[name] = range
  end
  if type(style.colors) ~= "table" or #style.colors == 0 then error("'colors' must be a list of colours") end
  return style
end

---@param range number[]
---@return number
local function pick(range)
  return range[1] + (range[2] - range[1]) * random()
end

--- The function that draws one particle in a style.
---@param style table
---@return fun(x: number, y: number, size: number, color: integer, alpha: number, angle: number)
local function painter(style)
  local look = { layer = style.layer, z = style.z, blend = style.blend, spr = style.spr }
  if style.spr then
    return function(x, y, size, color, alpha, angle)
      look.x, look.y, look.sx, look.tint, look.alpha, look.angle = x, y, size, color, alpha, angle
      gfx.draw(look)
    end
  elseif style.round then
    return function(x, y, size, color, alpha)
      look.alpha = alpha
      gfx.ellipse(x - size / 2, y - size / 2, size, size, color, look)
    end
  end
  return function(x, y, size, color, alpha, angle)
    look.alpha, look.angle = alpha, angle
    gfx.rect(x - size / 2, y - size / 2, size, size, color, look)
  end
end

--- The process of a burst.
---@param x number
---@param y number
---@param count integer
---@param style table
local function burst(x, y, count, style)
  local alive, paint = {}, painter(style)
  for i = 1, count do
    local heading, speed = pick(style.angle), pick(style.speed)
    local bearing, distance = 2 * pi * random(), style.radius * math.sqrt(random())
    alive[i] = {
      x = x + distance * cos(bearing), y = y + distance * sin(bearing),
      vx = speed * cos(heading), vy = speed * sin(heading),
      life = pick(style.life), spin = pick(style.spin),
    }
  end

  local size, growth = style.size[1], style.size[2] - style.size[1]
  local alpha, fading = style.alpha[1], style.alpha[2] - style.alpha[1]
  local colors, keep, wind, gravity = style.colors, 1 - style.drag, style.wind, style.gravity
  for age = 0, math.maxinteger do
    local kept = 0
    for i = 1, count do
      local p = alive[i]
      if age < p.life then
        local t = age / p.life
        paint(p.x, p.y, size + growth * t, colors[1 + (t * #colors) // 1], alpha + fading * t, p.spin * age)
        p.vx, p.vy = p.vx * keep + wind, p.vy * keep + gravity
        p.x, p.y = p.x + p.vx, p.y + p.vy
        kept = kept + 1
        alive[kept] = p
      end
    end
    if kept == 0 then return end
    count = kept
    os.write()
  end
end

--- Throws out some particles at once.
---@param x number
---@param y number
---@param count integer
---@param style table?
---@return integer pid
function particles.burst(x, y, count, style)
  if type(x) ~= "number" or type(y) ~= "number" then error("a burst needs an x and a y") end
  if type(count) ~= "number" then error(("count must be a number, not %s"):format(type(count))) end
  return os.thread(burst, x, y, math.floor(count), read_style(style))
end

--- Starts a process that gives off particles from wherever a thing is.
---@param thing { x: number, y: number }
---@param rate number a frame
---@param style table?
---@return integer pid
function particles.stream(thing, rate, style)
  if type(thing) ~= "table" or not (thing.x and thing.y) then error("a stream needs a table with an x and a y") end
  if type(rate) ~= "number" then error(("rate must be a number, not %s"):format(type(rate))) end
  local checked = read_style(style)
  return os.thread(function()
    local due = 0
    while true do
      due = due + rate
      local count = math.floor(due)
      if count > 0 then os.thread(burst, thing.x, thing.y, count, checked) end
      due = due - count
      os.write()
    end
  end)
end

return particles
