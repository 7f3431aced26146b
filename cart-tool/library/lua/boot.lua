-- Adds `os.loop`, completes `os.run`, and makes `enum` and `series` as empty tables that fill themselves on first use,
-- so other carts hardly pay for them.

local natives = ...
local next, rawget, setmetatable = next, rawget, setmetatable

-- The files run late, when a cart may have put a `load` or a `next` of its own among the globals.
local globals = {}
for name, value in next, _G do globals[name] = value end

-- Last, so that a cart's own file takes a standard module's place.
table.insert(package.searchers, natives.search_modules)

local error, type, write = error, type, os.write

---@param update fun(dt: number)
---@param draw function?
---@diagnostic disable-next-line: duplicate-set-field
function os.loop(update, draw) -- luacheck: ignore 122
  if type(update) ~= "function" or draw ~= nil and type(draw) ~= "function" then
    error("os.loop takes a function, or two, as in os.loop(update, draw) with no brackets after their names")
  end
  while true do
    update(1 / 60)
    if draw then draw() end
    write()
  end
end

local loaded, select, run, run_level = package.loaded, select, os.run, natives.run_level

--- The result of a world that stands for nil, since writing nil to "done" would not end it.
local NO_RESULT <const> = {}

--- A function that returns nil has given its answer, and one that returns nothing has only finished its own work.
local function as_result(...)
  if select("#", ...) > 0 and ... == nil then return NO_RESULT end
  return (...)
end

--- Process 1 of a nested world.
local function first_process(f, ...) return as_result(f(...)) end

--- Starts a world with one of the natives that do so, and returns its result.
---@param start function
local function run_world(start, ...)
  -- A suspended frame is shown after the new world's last, where a widget that has closed would flash up again.
  local widget = loaded["ui_parts.widget"]
  if widget and widget.has_just_closed() then write() end
  local result = start(...)
  if result == NO_RESULT then return nil end
  return result
end

---@diagnostic disable-next-line: duplicate-set-field
function os.run(f, ...) -- luacheck: ignore 122
  if type(f) ~= "function" then error("bad argument #1 to 'run' (function expected, got " .. type(f) .. ")") end
  return run_world(run, first_process, f, ...)
end

function natives.run_level(code, f, ...) return run_world(run_level, code, first_process, f, ...) end

local modules = {}

--- What one of the files that `files.rs` lists returns.
---@param name string
---@return any
local function import(name)
  modules[name] = modules[name] or natives.file(name)(import, natives, globals)
  return modules[name]
end

local canvas = natives.canvas_metatable
canvas.__name = "canvas"
canvas.__index = {
  clear = natives.clear_canvas,
  set = natives.set_pixel,
  plot = natives.plot,
  get = natives.get_pixel,
  draw = function(...) return import "canvas" (...) end,
}

for _, name in ipairs { "enum", "series" } do
  local library = {}
  local function open()
    for key, value in next, import(name) do
      if rawget(library, key) == nil then library[key] = value end
    end
    return setmetatable(library, nil)
  end
  setmetatable(library, {
    __index = function(_, key) return open()[key] end,
    __pairs = function() return next, open(), nil end,
  })
  _G[name], package.loaded[name] = library, library
end
