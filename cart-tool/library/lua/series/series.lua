-- The `series` library, which `docs/levels.md` describes.

local import, natives, _ENV = ...
local values, versions = import("values"), import("versions")

local series = {}

--- Turns a refusal into an error.
---@generic T
---@param result T?
---@param message string?
---@return T
local function must(result, message) return result or error(message) end

---@param code string
---@return string
local function from_metadata(code)
  local address, message = versions.locate(code)
  return address and address.code or error("the cart names the level " .. values.show(code) .. ", but " .. message)
end

---@return string[]
function series.featured()
  local _, codes = natives.metadata()
  for i, code in ipairs(codes) do codes[i] = from_metadata(code) end
  return codes
end

---@param list table[]
function series.declare(list)
  versions.declare(list)
  natives.reserve_deck()
  series.featured()
  local request, start = natives.take_request(), select(3, natives.metadata())
  start = start and from_metadata(start)
  if request then import("requests")(request) end
  if start then import("menu").start_in(start) end
end

---@return { name: string, levels: Enumeration, params: Parameter[] }[]
function series.versions()
  local list = {}
  for number, version in ipairs(versions.all()) do
    list[number] = { name = version.name, levels = version.levels, params = version.params }
  end
  return list
end

---@param params table<string, Choice>?
---@param version integer?
---@return string code
function series.generate(params, version)
  if params ~= nil and not values.is_table(params) then
    error("series.generate takes a table of parameters, not " .. values.show(params))
  end
  return must(versions.generate(must(versions.get(version)), params or {}))
end

---@param number Exact
---@param version integer?
---@return string code
function series.code(number, version) return must(versions.code(must(versions.get(version)), number)) end

---@param level any
---@param version integer?
---@return string code
function series.encode(level, version) return must(versions.encode(must(versions.get(version)), level)) end

---@param code string
---@return any level
---@return integer version
---@return Exact number
function series.decode(code)
  local address = must(versions.locate(code))
  return address.version.levels.decode(address.number), address.version.number, address.number
end

---@param text string
---@return string? code
---@return string? message
function series.check(text)
  local address, message = versions.locate(text)
  if address then return address.code end
  return nil, message
end

---@param code string
---@param ... any more arguments for the version's `play`
---@return Score?
function series.play(code, ...) return versions.play(must(versions.locate(code)), false, ...) end

---@param code string?
function series.link(code) natives.set_link(code and must(versions.locate(code)).code or nil) end

series.current, series.give_up = versions.current, versions.give_up

---@param code string
---@param score Score
---@return Card
function series.record(code, score)
  import("scores").check(score, "the score")
  local card, problem = import("deck").record(must(versions.locate(code)), score)
  return problem and error("the practice deck cannot be saved: " .. problem) or card
end

---@return Card[]
function series.deck() return import("deck").cards() end

---@param options? { back: boolean?, caption: boolean? }
function series.menu(options)
  if options ~= nil and not values.is_table(options) then
    error("series.menu takes a table of options, not " .. values.show(options))
  end
  versions.all()
  import("menu").open(options or {}, series.featured())
end

return series
