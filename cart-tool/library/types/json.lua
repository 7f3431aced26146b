---@meta json
-- luacheck: ignore 11 12 212 241

--- Reading and writing JSON.
local json = {}

-- Section: json

--- Converts JSON text to a Lua value. An object becomes a table whose keys keep their order. A number with no decimal
--- point or exponent becomes an integer. Invalid JSON raises an error with its line and column.
---@param text string
---@param null? any the value to use for null, which is nil by default
---@return any
---@nodiscard
function json.decode(text, null) end

--- Converts a Lua value to JSON text. Each table must be a list, or have only strings as keys. An empty table becomes
--- `[]`.
---@param value any
---@param indent? integer how many spaces to indent each level by. Without it, the text is one line
---@return string
---@nodiscard
function json.encode(value, indent) end

--- A value that `json.encode` writes as null.
json.null = {}

return json
