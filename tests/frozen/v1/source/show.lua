--- Tables are written in the order of `pairs`, which is part of the promise.
---@param value any
---@return string
local function text(value)
  if type(value) == "string" then return "'" .. value:gsub("[^ -~]", function(c) return "\\" .. c:byte() end) .. "'" end
  if type(value) ~= "table" then return tostring(value) end
  local parts = {}
  for key, item in pairs(value) do parts[#parts + 1] = tostring(key) .. "=" .. text(item) end
  return "{" .. table.concat(parts, " ") .. "}"
end

--- Prints a line of the transcript.
---@param heading string
---@param ... any
return function(heading, ...)
  local values = table.pack(...)
  for i = 1, values.n do values[i] = text(values[i]) end
  print(heading .. ": " .. table.concat(values, " "))
end
