-- Makes `enum` and `series` as empty tables that fill themselves on first use, so other carts hardly pay for them.

local natives = ...
local next, rawget, setmetatable = next, rawget, setmetatable

-- The files run late, when a cart may have put a `load` or a `next` of its own among the globals.
local globals = {}
for name, value in next, _G do globals[name] = value end

-- Last, so that a cart's own file takes a standard module's place.
table.insert(package.searchers, natives.search_modules)

local modules = {}

--- What one of the files that `files.rs` lists returns.
---@param name string
---@return any
local function import(name)
  modules[name] = modules[name] or natives.file(name)(import, natives, globals)
  return modules[name]
end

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
