-- All the text, in the player's language. To add a language, translate data/en.json and list it here.

local json = require("json")

local LANGUAGES, SLOT = { "en", "ru" }, "language"

local words, texts = {}, {}

---@return integer
local function chosen()
  return save.read(SLOT) or 1
end

function words.load()
  local file = assert(os.file(("data/%s.json"):format(LANGUAGES[chosen()])))
  texts = json.decode(file)
end

function words.next_language()
  save.write(chosen() % #LANGUAGES + 1, SLOT)
  words.load()
end

--- A text, with each `%s` filled in. What is filled in is never taken for markup, as a name could be.
---@param key string
---@param ... string|integer
---@return string
function words.get(key, ...)
  local values = { ... }
  for place, value in ipairs(values) do
    values[place] = tostring(value):gsub("{", "{{")
  end
  return assert(texts[key], key):format(table.unpack(values))
end

return words
