-- Covering the picture with a colour between two scenes, and uncovering it again.

local transition = {}

local WIDTH, HEIGHT = 448, 252
local DEFAULTS = { frames = 20, color = 0x000000, x = WIDTH / 2, y = HEIGHT / 2, direction = "right", curve = false }
local DIRECTIONS = { left = true, right = true, up = true, down = true }

--- Fills a rectangle of the screen, over all else. A backdrop with no colour of its own is used, as no camera moves it.
---@param options table
---@param x number
---@param y number
---@param w number
---@param h number
---@param alpha number?
local function fill(options, x, y, w, h, alpha)
  if w <= 0 or h <= 0 then return end
  gfx.clip(x, y, w, h)
  gfx.backdrop { tint = 0, flash = options.color, alpha = alpha, layer = 7, z = math.huge }
  gfx.clip()
end

--- Each covers a share of the screen, from 0 to 1.
---@type table<string, fun(options: table, covered: number, is_hiding: boolean)>
local KINDS = {}

function KINDS.fade(options, covered)
  fill(options, 0, 0, WIDTH, HEIGHT, covered)
end

function KINDS.iris(options, covered)
  local x, y = options.x, options.y
  local radius = (1 - covered) * math.sqrt(math.max(x, WIDTH - x) ^ 2 + math.max(y, HEIGHT - y) ^ 2)
  for row = 0, HEIGHT - 1 do
    local half = math.sqrt(math.max(radius ^ 2 - (row + 0.5 - y) ^ 2, 0))
    local left, right = (x - half + 0.5) // 1, (x + half + 0.5) // 1
    fill(options, 0, row, left, 1)
    fill(options, right, row, WIDTH - right, 1)
  end
end

--- The edge moves the same way when it hides and when it shows.
function KINDS.wipe(options, covered, is_hiding)
  local direction = options.direction
  local is_across = direction == "left" or direction == "right"
  local side = is_across and WIDTH or HEIGHT
  local length = (side * covered + 0.5) // 1
  local start = (direction == "right" or direction == "down") == is_hiding and 0 or side - length
  if is_across then fill(options, start, 0, length, HEIGHT) else fill(options, 0, start, WIDTH, length) end
end

--- How far a row has swayed, from -1 to 1.
---@param row integer
---@param covered number
---@return number
local function sway(row, covered)
  return math.sin(row / 12 + 9 * covered)
end

--- When it hides, `transition.hide` sways the picture itself. A running game cannot be swayed, so a wavy edge shows it.
function KINDS.wave(options, covered, is_hiding)
  if is_hiding then return KINDS.fade(options, covered * covered, true) end
  for row = 0, HEIGHT - 1 do
    local length = ((WIDTH + 48) * covered - 24 + 24 * sway(row, covered)) // 1
    fill(options, WIDTH - length, row, length, 1)
  end
end

--- A checked copy of the options, with every default filled in.
---@param kind any
---@param given table?
---@return table
local function read_options(kind, given)
  if not KINDS[kind] then error(('a transition is "fade", "iris", "wipe" or "wave", not %s'):format(kind)) end
  if given ~= nil and type(given) ~= "table" then error(("options must be a table, not %s"):format(type(given))) end
  local options = {}
  for name, value in pairs(DEFAULTS) do options[name] = value end
  for name, value in pairs(given or {}) do
    if DEFAULTS[name] == nil then error(("there is no option '%s'"):format(name)) end
    options[name] = value
  end
  if not DIRECTIONS[options.direction] then error('direction must be "left", "right", "up" or "down"') end
  if type(options.frames) ~= "number" or not math.tointeger(options.frames) or options.frames < 1 then
    error(("frames must be a whole number from 1, not %s"):format(options.frames))
  end
  return options
end

---@param options table
---@param frame integer
---@return number t from 0 to 1
local function progress(options, frame)
  local t = frame / options.frames
  return options.curve and t > 0 and t < 1 and options.curve(t) or t
end

--- The function that draws the stopped game's picture, swaying for a wave.
---@param kind string
---@return fun(covered: number)
local function stopped_picture(kind)
  if kind ~= "wave" then return function() gfx.backdrop() end end
  local canvas, rows = gfx.canvas(WIDTH, HEIGHT), {}
  canvas:draw(gfx.backdrop)
  for row = 0, HEIGHT - 1 do rows[row] = gfx.part(canvas, 0, row, WIDTH, 1) end
  gfx.layer(0)
  gfx.camera(0, { wrap_x = WIDTH })
  return function(covered)
    for row = 0, HEIGHT - 1 do gfx.draw(rows[row], WIDTH / 2 + 40 * covered * sway(row, covered), row) end
  end
end

--- Stops the game, and covers its picture with a colour.
---@param kind string
---@param given table?
function transition.hide(kind, given)
  local options = read_options(kind, given)
  os.run(function()
    local draw_picture = stopped_picture(kind)
    for frame = 1, options.frames do
      if frame > 1 then os.write() end
      local covered = progress(options, frame)
      draw_picture(covered)
      KINDS[kind](options, covered, true)
    end
  end)
end

--- Starts a process that uncovers the running game.
---@param kind string
---@param given table?
---@return integer pid
function transition.show(kind, given)
  local options = read_options(kind, given)
  return os.thread(function()
    for frame = 0, options.frames - 1 do
      KINDS[kind](options, 1 - progress(options, frame), false)
      os.write()
    end
  end)
end

--- Hides the picture, and shows whatever the game draws next.
---@param kind string
---@param options table?
---@return integer pid
function transition.switch(kind, options)
  transition.hide(kind, options)
  return transition.show(kind, options)
end

--- Runs a scene as a world of its own, with a transition into it and another out of it.
---@param kind string
---@param f function
---@param ... any
---@return any result
function transition.run(kind, f, ...)
  if type(f) ~= "function" then error(("a scene must be a function, not %s"):format(type(f))) end
  transition.hide(kind)
  local result = os.run(function(...)
    transition.show(kind)
    return f(...)
  end, ...)
  transition.switch(kind)
  return result
end

return transition
