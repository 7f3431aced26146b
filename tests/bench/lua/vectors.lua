-- Operator metamethods that allocate their results.
local Vector = {}
Vector.__index = Vector

local function vector(x, y) return setmetatable({ x = x, y = y }, Vector) end
function Vector.__add(a, b) return vector(a.x + b.x, a.y + b.y) end
function Vector.__sub(a, b) return vector(a.x - b.x, a.y - b.y) end
function Vector.__mul(a, k) return vector(a.x * k, a.y * k) end
function Vector.__lt(a, b) return a:length() < b:length() end
function Vector:length() return math.sqrt(self.x * self.x + self.y * self.y) end

local position, velocity, centre, far = vector(1, 0), vector(0, 1), vector(0.5, 0.5), 0
for _ = 1, 400000 do
  velocity = velocity + (centre - position) * 0.01
  position = position + velocity * 0.01
  if centre < position then far = far + 1 end
end
print(far)
