-- The versions that the cart has declared: from codes to their levels, and from parameters to codes.
-- What a player or a tool can get wrong comes back as nil and a message; the cart's own mistakes are errors.

local import, natives, _ENV = ...
local enumeration, exact, values = import("enumeration"), import("exact"), import("values")
local show = values.show

---@alias Choice string|number|boolean

---@class Parameter
---@field name string
---@field choices Choice[]

---@class Version
---@field number integer
---@field name string
---@field levels Enumeration
---@field params Parameter[]
---@field generate fun(params: table<string, Choice>): any
---@field play fun(level: any): Score?
---@field grade? fun(score: Score): number
---@field describe? fun(score: Score): string
---@field preview? fun(level: any, x: integer, y: integer, width: integer, height: integer)

local FIELDS <const> = { "levels", "play", "params", "generate", "name", "grade", "describe", "preview" }

local versions = {}

---@type Version[]?
local declared

--- The item that a user means, who may have typed it in any letter case.
---@param list Choice[]
---@param wanted any
---@return integer? position
local function find(list, wanted)
  for position, item in ipairs(list) do
    if item == wanted or string.lower(tostring(item)) == string.lower(tostring(wanted)) then return position end
  end
end

---@param params any
---@param where string
---@return Parameter[]
local function read_params(params, where)
  local list, names = {}, {}
  if not values.is_table(params) then error("'params'" .. where .. " must be a table, not " .. show(params)) end
  for name, choices in pairs(params) do
    if type(name) ~= "string" or not values.is_list(choices) or #choices == 0 then
      error("'params'" .. where .. ' must give each name a list of choices, as in { theme = { "cave", "sky" } }')
    elseif find(names, name) then
      error("the parameter '" .. name .. "'" .. where .. " is declared twice")
    end
    for position, choice in ipairs(choices) do
      if not (type(choice) == "string" or type(choice) == "number" or type(choice) == "boolean") then
        error("the choices for '" .. name .. "'" .. where .. " must be strings, numbers or booleans")
      elseif find(choices, choice) ~= position then
        error("the choice " .. show(choice) .. " for '" .. name .. "'" .. where .. " is declared twice")
      end
    end
    names[#names + 1], list[#list + 1] = name, { name = name, choices = choices }
  end
  return list
end

---@param given any
---@param number integer
---@return Version
local function read_version(given, number)
  local where = " of version " .. number
  if not values.is_table(given) then error("version " .. number .. " must be a table, not " .. show(given)) end
  for key in pairs(given) do
    if FIELDS[find(FIELDS, key)] ~= key then
      error("the field " .. show(key) .. where .. " must be " .. values.alternatives(FIELDS))
    end
  end
  local levels = enumeration.expect(given.levels, "'levels'" .. where)
  local params = read_params(given.params or {}, where)
  if levels.size == 0 then error("version " .. number .. " has no levels") end
  if given.generate == nil and (#params > 0 or not levels.size) then
    error("version " .. number .. " has parameters or infinite levels, so it needs a 'generate' function")
  end
  local version = { number = number, name = tostring(given.name or ("Version " .. number)), levels = levels }
  for _, name in ipairs { "play", "generate", "grade", "describe", "preview" } do
    if name == "play" or given[name] ~= nil then
      version[name] = enumeration.expect_function(given[name], "'" .. name .. "'" .. where)
    end
  end
  version.params, version.generate = params, version.generate or function() return levels:random() end
  return version
end

---@param list table[]
function versions.declare(list)
  if declared then error("series.declare has been called already") end
  if not values.is_list(list) or #list == 0 or #list > natives.MAX_VERSIONS then
    error("series.declare takes a list of 1 to " .. natives.MAX_VERSIONS .. " versions: { { levels =, play = } }")
  end
  local read = {}
  for number, given in ipairs(list) do read[number] = read_version(given, number) end
  declared = read
end

---@return Version[]
function versions.all() return declared or error("call series.declare first") end

---@param number integer? the latest by default
---@return Version?
---@return string? message
function versions.get(number)
  local all = versions.all()
  if all[number or #all] then return all[number or #all] end
  return nil, "there is no version " .. show(number) .. ": this game has " .. (#all > 1 and "1 to " or "only ") .. #all
end

---@param version Version
---@param number Exact
---@return string? code
---@return string? message
function versions.code(version, number)
  local size, index = version.levels.size, exact.from(number)
  if index and index >= 0 and not (size and index >= size) then return (natives.write_code(version.number, index)) end
  return nil, "version " .. version.number .. " has no level " .. show(number) .. ": " .. enumeration.span(size)
end

--- A level that exists.
---@class Address
---@field code string as the console writes it
---@field version Version
---@field number Exact

---@param text string
---@return Address?
---@return string? message
function versions.locate(text)
  if type(text) ~= "string" then return nil, "a level code is a string, not " .. show(text) end
  local version_number, number = natives.read_code(text)
  if not version_number then return nil, number end
  local version, message = versions.get(version_number)
  if not version then return nil, message end
  local address = { version = version, number = exact.wrap(number) }
  address.code, message = versions.code(version, address.number)
  return address.code and address, message
end

---@param version Version
---@param level any
---@return string? code
---@return string? message
function versions.encode(version, level)
  local number, path, problem = version.levels.encode(level)
  if number then return versions.code(version, number) end
  return nil, "not a level of version " .. version.number .. ": level" .. path .. " " .. problem
end

---@param version Version
---@param given table<string, any>
---@return string? code
---@return string? message
function versions.generate(version, given)
  local names, params = {}, {}
  for i, param in ipairs(version.params) do names[i], params[param.name] = param.name, param.choices[1] end
  for name, choice in pairs(given) do
    local param = version.params[find(names, name)]
    if not param then
      local valid = #names > 0 and "it takes " .. values.alternatives(names) or "it takes none"
      return nil, "version " .. version.number .. " has no parameter " .. show(name) .. ": " .. valid
    elseif not find(param.choices, choice) then
      return nil, "'" .. param.name .. "' must be " .. values.alternatives(param.choices) .. ", not " .. show(choice)
    end
    params[param.name] = param.choices[find(param.choices, choice)]
  end
  local code, message = versions.encode(version, version.generate(params))
  return code or error("what 'generate' returned is " .. message)
end

---@type string?
local current

--- The code of the level that is being played.
---@return string?
function versions.current() return current end

--- The result of a level's world that stands for none, since writing nil to "done" would not end it.
local GIVEN_UP <const> = {}

--- `series.give_up`.
function versions.give_up()
  if not current then error("no level is being played") end
  os.exit("done", GIVEN_UP)
end

---@param address Address
---@param captioned boolean? whether the console shows the code in a corner meanwhile
---@param ... any more arguments for the version's `play`
---@return Score?
function versions.play(address, captioned, ...)
  local level, outer = address.version.levels.decode(address.number), current
  current = address.code
  if captioned then natives.set_caption(address.code) end
  local score = natives.run_level(address.code, address.version.play, level, ...)
  if captioned then natives.set_caption(nil) end
  current = outer
  if score == nil or score == GIVEN_UP then return nil end
  import("scores").check(score, "the result of playing " .. address.code)
  return score
end

return versions
