-- What every case in cases.txt starts with.
-- luacheck: ignore 21 22 23

local a, b, c, f, g, h, r = 12345, 77, 3, 1.37, 2.71, 0.5, nil
local hero = gfx.sprite("hero")

--- How many times this frame runs the body.
---@return integer
local function turns()
  return mem.peek(0) | mem.peek(1) << 8 | mem.peek(2) << 16 | mem.peek(3) << 24
end

--- Words and numbers.
---@param bytes integer
---@return string
local function text(bytes)
  return ("the quick brown fox, aged 12, jumps over 3 lazy dogs. "):rep(bytes // 50 + 1):sub(1, bytes)
end

---@param count integer
---@param item? fun(position: integer): any by default, a random integer
---@return any[]
local function list(count, item)
  local items = {}
  for i = 1, count do items[i] = item and item(i) or math.random(1000000) end
  return items
end

---@param position integer
---@return string
local function word(position)
  return "word" .. position * 7919 % 1000003
end

---@param count integer
---@return table<string, integer>
local function record(count)
  local fields = {}
  for i = 1, count do fields[word(i)] = i end
  return fields
end

--- A big, as the natives of `enum` take it.
---@param words integer of 64 bits
---@return table
local function big(words)
  local bytes = list(8 * words - 1, function() return string.char(math.random(255)) end)
  return setmetatable({ table.concat(bytes) .. "\1" }, { __name = "enum.big" })
end

--- A round sprite.
---@param side integer
---@param pal? integer
---@return everett.MadeSprite
local function disc(side, pal)
  local pixels = list(side * side, function(i)
    local x, y = (i - 1) % side + 0.5 - side / 2, (i - 1) // side + 0.5 - side / 2
    return x * x + y * y < side * side / 4 and 1 + i % 3 or 0
  end)
  return gfx.new_sprite(side, side, pixels, pal)
end

--- The corners of a star.
---@param count integer
---@param radius number
---@return number[]
local function star(count, radius)
  return list(2 * count, function(i)
    local corner = (i + 1) // 2
    local angle, reach = corner / count * 2 * math.pi, radius * (1 - corner % 2 / 3)
    return i % 2 == 1 and 224 + reach * math.cos(angle) or 126 + reach * math.sin(angle)
  end)
end

--- A map with a tile in every cell.
---@param side integer
---@return everett.MadeMap
local function full_map(side)
  local made = map.new(side, side, "hero")
  for i = 0, side * side - 1 do map.set(made, 1, i % side, i // side, i % 4) end
  return made
end

local function nothing() end
