-- Reading and writing JSON, as RFC 8259 defines it.

local byte, find, format = string.byte, string.find, string.format
local gsub, match, sub = string.gsub, string.match, string.sub
local concat, math_type, tonumber, type = table.concat, math.type, tonumber, type

local MAX_DEPTH <const> = 200
local QUOTE <const>, COMMA <const>, COLON <const> = 34, 44, 58
local OPEN_LIST <const>, CLOSE_LIST <const>, OPEN_OBJECT <const>, CLOSE_OBJECT <const> = 91, 93, 123, 125
local UNESCAPED <const> = {
  ['"'] = '"', ["\\"] = "\\", ["/"] = "/", b = "\b", f = "\f", n = "\n", r = "\r", t = "\t",
}

local json = {}

json.null = setmetatable({}, { __name = "json.null", __tostring = function() return "null" end })

---@param text string
---@param at integer
---@param problem string
local function fail(text, at, problem)
  local before, lines = gsub(sub(text, 1, at - 1), "[^\n]*\n", "")
  local found = at > #text and "the end" or "'" .. (match(text, "^" .. utf8.charpattern, at) or "?") .. "'"
  local column = (utf8.len(before) or #before) + 1
  error(format("line %d, column %d of the JSON: %s, and found %s", lines + 1, column, problem, found))
end

--- The next byte that is not white space, and its place.
---@param text string
---@param at integer
---@return integer?, integer
local function skip(text, at)
  local first = byte(text, at)
  if first and first > 32 then return first, at end
  at = find(text, "[^ \t\r\n]", at) or #text + 1
  return byte(text, at), at
end

---@param text string
---@param at integer of a backslash
---@return string, integer
local function read_escape(text, at)
  local plain = UNESCAPED[sub(text, at + 1, at + 1)]
  if plain then return plain, at + 2 end
  local digits = match(text, "^u(%x%x%x%x)", at + 1) or fail(text, at + 1, "expected an escape such as \\n or \\u00e9")
  local code, low = tonumber(digits, 16), match(text, "^\\u([dD][c-fC-F]%x%x)", at + 6)
  if code >> 10 == 0x36 and low then
    return utf8.char(0x10000 + ((code & 0x3FF) << 10 | tonumber(low, 16) & 0x3FF)), at + 12
  end
  -- Half of a surrogate pair is no character.
  return utf8.char(code >> 11 == 0x1B and 0xFFFD or code), at + 6
end

---@param text string
---@param at integer of the opening quote
---@return string, integer
local function read_string(text, at)
  local plain, after = match(text, '^([^"\\\0-\31]*)"()', at + 1)
  if plain then return plain, after end
  local parts = {}
  at = at + 1
  while true do
    parts[#parts + 1], at = match(text, '^([^"\\\0-\31]*)()', at)
    if byte(text, at) == QUOTE then return concat(parts), at + 1 end
    if byte(text, at) ~= 92 then fail(text, at, "expected the string's closing quote") end
    parts[#parts + 1], at = read_escape(text, at)
  end
end

---@param text string
---@param at integer
---@return number, integer
local function read_number(text, at)
  local after = match(text, "^-?0()", at) or match(text, "^-?%d+()", at) or fail(text, at, "expected a value")
  local next_byte = byte(text, after)
  if next_byte == 46 or next_byte == 69 or next_byte == 101 then
    after = match(text, "^%.%d+()", after) or after
    after = match(text, "^[eE][-+]?%d+()", after) or after
  end
  return tonumber(sub(text, at, after - 1)) --[[@as number]], after
end

---@param text string
---@param at integer
---@param null any
---@param depth integer
---@return any, integer
local function read_value(text, at, null, depth)
  local first
  first, at = skip(text, at)
  if first == QUOTE then return read_string(text, at) end
  if first ~= OPEN_LIST and first ~= OPEN_OBJECT then
    if first == 116 and sub(text, at, at + 3) == "true" then return true, at + 4 end
    if first == 102 and sub(text, at, at + 4) == "false" then return false, at + 5 end
    if first == 110 and sub(text, at, at + 3) == "null" then return null, at + 4 end
    return read_number(text, at)
  end
  if depth == MAX_DEPTH then fail(text, at, "expected no more than " .. MAX_DEPTH .. " levels") end

  local items, count, closer = {}, 0, first == OPEN_LIST and CLOSE_LIST or CLOSE_OBJECT
  first, at = skip(text, at + 1)
  if first == closer then return items, at + 1 end
  while true do
    local key
    if closer == CLOSE_LIST then
      count = count + 1
      key = count
    else
      first, at = skip(text, at)
      if first ~= QUOTE then fail(text, at, "expected a name in double quotes") end
      key, at = read_string(text, at)
      first, at = skip(text, at)
      if first ~= COLON then fail(text, at, "expected ':'") end
      at = at + 1
    end
    items[key], at = read_value(text, at, null, depth + 1)
    first, at = skip(text, at)
    if first == closer then return items, at + 1 end
    if first ~= COMMA then fail(text, at, format("expected ',' or '%c'", closer)) end
    at = at + 1
  end
end

---@param text string
---@param null any what stands for null
---@return any
function json.decode(text, null)
  if type(text) ~= "string" then error("json.decode takes a string, not " .. type(text)) end
  if find(text, "^\xFF\xFE") or find(text, "^\xFE\xFF") then error("the JSON is UTF-16: save it as UTF-8") end
  if find(text, "^\u{FEFF}") then text = sub(text, 4) end
  local value, at = read_value(text, 1, null, 0)
  local extra, place = skip(text, at)
  if extra then fail(text, place, "expected the end") end
  return value
end

local ESCAPED = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t" }
for code = 0, 31 do ESCAPED[string.char(code)] = ESCAPED[string.char(code)] or format("\\u%04x", code) end

---@param text string
---@return string
local function quoted(text)
  if not utf8.len(text) then error("JSON cannot hold a string that is not UTF-8") end
  return '"' .. gsub(text, '["\\\0-\31]', ESCAPED) .. '"'
end

--- With enough digits to be read back as it is.
---@param number number
---@return string
local function float_text(number)
  if number - number ~= 0 then error("JSON cannot hold " .. number) end
  local text = tostring(number)
  for digits = 15, 17 do
    if tonumber(text) == number then break end
    text = format("%." .. digits .. "g", number)
  end
  return find(text, "[.e]") and text or text .. ".0"
end

---@param value any
---@param indent string? one level of it
---@param margin string what starts a line at this level
---@param depth integer
---@return string
local function write_value(value, indent, margin, depth)
  local kind = math_type(value) or type(value)
  if kind == "string" then return quoted(value) end
  if kind == "float" then return float_text(value) end
  if kind == "integer" or kind == "boolean" then return tostring(value) end
  if value == nil or rawequal(value, json.null) then return "null" end
  if kind ~= "table" then error("JSON cannot hold a " .. kind) end
  if depth == MAX_DEPTH then error("JSON cannot hold a table that contains itself, or is too deep") end

  local inner, parts, count, last = indent and margin .. indent or "", {}, 0, 0
  for key, item in pairs(value) do
    count = count + 1
    if type(key) == "string" then
      parts[#parts + 1] = quoted(key) .. (indent and ": " or ":") .. write_value(item, indent, inner, depth + 1)
    elseif math_type(key) == "integer" and key > 0 then
      last = key > last and key or last
    else
      error("JSON cannot hold a table with the key " .. tostring(key))
    end
  end
  if count == 0 then return "[]" end
  if last > 0 and parts[1] then error("JSON cannot hold a table that is a list and has names too") end
  if last > 2 * count + 16 then error("JSON cannot hold a list that is mostly holes: make its keys strings") end
  for i = 1, last do parts[i] = write_value(value[i], indent, inner, depth + 1) end
  return (last > 0 and "[" or "{") .. inner .. concat(parts, "," .. inner) .. margin .. (last > 0 and "]" or "}")
end

---@param value any
---@param indent integer? the spaces of each level
---@return string
function json.encode(value, indent)
  if indent ~= nil and math_type(indent) ~= "integer" then error("an indent is a number of spaces") end
  return write_value(value, indent and (" "):rep(indent), indent and "\n" or "", 0)
end

return json
