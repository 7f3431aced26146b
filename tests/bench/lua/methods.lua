-- Classes three deep, with fields, overriding and calls to the parent.
local function class(parent)
  local new = setmetatable({}, parent)
  new.__index = new
  return new
end

local Body = class()
function Body:move(dt) self.x, self.y = self.x + self.vx * dt, self.y + self.vy * dt end
function Body:speed() return math.abs(self.vx) + math.abs(self.vy) end
function Body:update(dt) self:move(dt) end

local Actor = class(Body)
function Actor:update(dt)
  Body.update(self, dt)
  self.age = self.age + 1
end

local Enemy = class(Actor)
function Enemy:update(dt)
  if self:speed() > 3 then self.vx = -self.vx end
  Actor.update(self, dt)
end

local kinds, things = { Body, Actor, Enemy }, {}
for i = 1, 600 do
  things[i] = setmetatable({ x = i, y = 0, vx = i % 4, vy = 1.5, age = 0 }, kinds[i % 3 + 1])
end
for _ = 1, 3000 do
  for _, thing in ipairs(things) do thing:update(0.5) end
end
print(math.floor(things[5].x), things[5].age)
