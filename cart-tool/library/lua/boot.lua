-- Adds `os.loop`, and makes `enum` and `series` as empty tables that fill themselves on first use, so other
-- carts hardly pay for them.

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
