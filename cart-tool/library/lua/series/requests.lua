-- What tools ask, through `everett-levels`. Each request takes strings, and returns its answer or nil and a message.

local import, natives, _ENV = ...
local exact, versions = import("exact"), import("versions")

local requests = {}

---@return table[] versions for each, its name, its count or false, and its parameters, each a name and the choices
function requests.describe()
  local described = {}
  for number, version in ipairs(versions.all()) do
    local params = {}
    for i, param in ipairs(version.params) do
      params[i] = { param.name }
      for _, choice in ipairs(param.choices) do table.insert(params[i], tostring(choice)) end
    end
    described[number] = { version.name, version.levels.size or false, params }
  end
  return described
end

---@param code string
---@return true?, string?
function requests.check(code)
  local address, message = versions.locate(code)
  return address and true, message
end

---@param code string
---@return any, string?
function requests.decode(code)
  local address, message = versions.locate(code)
  if not address then return nil, message end
  return address.version.levels.decode(address.number)
end

---@param number string
---@param text string
---@return string?, string?
function requests.encode(number, text)
  local version, message = versions.get(tonumber(number))
  if not version then return nil, message end
  local environment = { enum = { big = exact.parse } }
  local chunk, problem = load("return " .. text, "=level", "t", environment)
  chunk = chunk or load(text, "=level", "t", environment)
  if not chunk then return nil, "the level is not a Lua expression: " .. problem end
  local ran, level = pcall(chunk)
  if not ran then return nil, tostring(level) end
  return versions.encode(version, level)
end

---@param number string
---@param seed string
---@param ... string names and choices
---@return string?, string?
function requests.generate(number, seed, ...)
  local version, message = versions.get(tonumber(number))
  if not version then return nil, message end
  local words, params = { ... }, {}
  for i = 1, #words, 2 do params[words[i]] = words[i + 1] end
  math.randomseed(tonumber(seed))
  return versions.generate(version, params)
end

---@param code string
---@param bot_name string?
---@param bot_source string?
---@return Score[]? score in a list, as there may be none
---@return string?
function requests.play(code, bot_name, bot_source)
  local address, message = versions.locate(code)
  if not address then return nil, message end
  if bot_source then
    -- Globals that the bot sets are its own, and so is its copy of the level.
    local bot, problem = load(bot_source, "@" .. bot_name, "t", setmetatable({}, { __index = _G }))
    if not bot then return nil, problem end
    natives.start_bot(function()
      bot(address.version.levels.decode(address.number), address.version.number)
    end)
  end
  return { versions.play(address) }
end

--- Answers a request, and never returns.
---@param request string[]
return function(request)
  natives.answer(requests[request[1]](table.unpack(request, 2)))
  os.exit()
end
