---@meta json
-- luacheck: ignore 11 12 212 241

--- Reading and writing JSON.
local json = {}

-- Section: json

--- The value in a JSON text. An object is a table whose `pairs` are in the order of the text, and a number with no
--- point or exponent is an integer. A mistake is an error that names its line and column.
---@param text string
---@param null? any what to give for null, which is otherwise nil
---@return any
---@nodiscard
function json.decode(text, null) end

--- A value as JSON. A table must be a list, or have only strings as keys, and an empty one is `[]`.
---@param value any
---@param indent? integer the spaces for each level. With none it is one line
---@return string
---@nodiscard
function json.encode(value, indent) end

--- A value that `json.encode` writes as null.
json.null = {}

return json
