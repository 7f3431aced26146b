-- The `enum` library, which `docs/levels.md` describes.

local import, _, _ENV = ...
local exact = import("exact")

local enum = { big = exact.parse, add = exact.add, sub = exact.sub, mul = exact.mul, pow = exact.pow }

for _, file in ipairs { "scalars", "products", "sums", "collections", "adapters" } do
  for name, member in pairs(import(file)) do enum[name] = member end
end

return enum
