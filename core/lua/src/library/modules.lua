-- `require`, the `package` table, and `load` from a function.

local internal = ...
local error, ipairs, load, pcall, setmetatable, type = error, ipairs, load, pcall, setmetatable, type
local concat, gmatch, gsub, running = table.concat, string.gmatch, string.gsub, coroutine.running
local load_file, loaded = internal.load_file, internal.loaded

local preload = {}
local package = { config = "/\n;\n?\n!\n-\n", loaded = loaded, path = "?.lua;?/init.lua", preload = preload }
_G.package, loaded.package = package, package

---@param name string
---@return function|string loader or else why there is none
---@return string? data
local function search_preload(name)
  local loader = preload[name]
  if loader == nil then return "no field package.preload['" .. name .. "']" end
  return loader, ":preload:"
end

---@param name string
---@return function|string loader or else why there is none
---@return string? path
local function search_files(name)
  if type(package.path) ~= "string" then error("'package.path' must be a string") end
  local relative = { ["?"] = gsub(name, "%.", "/") }
  local tried = {}
  for template in gmatch(package.path, "[^;]+") do
    local path = gsub(gsub(template, "%?", relative), "^%./", "")
    local chunk = load_file(path)
    if chunk then return chunk, path end
    tried[#tried + 1] = "no file '" .. path .. "'"
  end
  return concat(tried, "\n\t")
end

package.searchers = { search_preload, search_files }

---@param name string
---@return function loader
---@return any data
local function find_loader(name)
  if type(package.searchers) ~= "table" then error("'package.searchers' must be a table") end
  local reasons = ""
  for _, searcher in ipairs(package.searchers) do
    local loader, data = searcher(name)
    if type(loader) == "function" then return loader, data end
    if type(loader) == "string" then reasons = reasons .. "\n\t" .. loader end
  end
  if name == "io" then reasons = " the console has no `io`; keep data with `save.write` and `save.read`" end
  error("module '" .. name .. "' not found:" .. reasons)
end

local MAX_REQUIRE_DEPTH <const> = 200
--- The modules that each thread is in the middle of loading.
---@type table<thread, string[]>
local loading = setmetatable({}, { __mode = "k" })
local Loading = { __close = function(names) names[#names] = nil end }

--- Notes that this thread is loading a module, until the result is closed.
---@param name string
---@return string[]
local function start_loading(name)
  local thread = running()
  local names = loading[thread] or setmetatable({}, Loading)
  if #names == MAX_REQUIRE_DEPTH then
    error("requires nest too deeply: do '" .. names[#names] .. "' and '" .. name .. "' require each other?")
  end
  loading[thread], names[#names + 1] = names, name
  return names
end

---@param name string
---@return any module
---@return any data
function internal.require(name)
  if loaded[name] then return loaded[name] end
  local loader, data = find_loader(name)
  local _ <close> = start_loading(name)
  local module = loader(name, data)
  if module ~= nil then loaded[name] = module end
  if loaded[name] == nil then loaded[name] = true end
  return loaded[name], data
end

---@param read fun(): string?
---@return string
local function read_all(read)
  local pieces = {}
  while true do
    local piece = read()
    if piece == nil or piece == "" then return concat(pieces) end
    if type(piece) ~= "string" and type(piece) ~= "number" then error("reader function must return a string") end
    pieces[#pieces + 1] = piece
  end
end

---@param read fun(): string?
---@param name string?
---@param ... any the mode and the environment
---@return function? chunk
---@return any message
function internal.load_pieces(read, name, ...)
  local ok, source = pcall(read_all, read)
  if not ok then return nil, source end
  return load(source, name or "=(load)", ...)
end
