-- An interpreter of sums and products: a scanner, a tree of tables, and a walk over it.
local function scan(text)
  local tokens, at = {}, 1
  while at <= #text do
    local letter = text:sub(at, at)
    local digits = letter:match("%d") and text:match("^%d+", at)
    if digits then
      table.insert(tokens, { kind = "number", value = tonumber(digits) })
    elseif letter ~= " " then
      table.insert(tokens, { kind = letter })
    end
    at = at + (digits and #digits or 1)
  end
  return tokens
end

local function parse(tokens)
  local at, sum = 1, nil
  local function take(kind)
    local token = tokens[at]
    if token and token.kind == kind then
      at = at + 1
      return token
    end
  end
  local function factor()
    if not take("(") then return assert(take("number")) end
    local inner = sum()
    assert(take(")"))
    return inner
  end
  local function chain(kind, operand)
    local node = operand()
    while take(kind) do node = { kind = kind, node, operand() } end
    return node
  end
  local function product() return chain("*", factor) end
  function sum() return chain("+", product) end
  return sum()
end

local evaluate = {}
local function value(node) return type(node) == "table" and evaluate[node.kind](node) % 10007 end
evaluate.number = function(node) return node.value end
evaluate["+"] = function(node) return value(node[1]) + value(node[2]) end
evaluate["*"] = function(node) return value(node[1]) * value(node[2]) end

local total, text = 0, "1"
for i = 1, 60 do text = "(" .. text .. " + " .. i * 37 .. ") * " .. i .. " + 5 * 7" end
for _ = 1, 500 do
  local tree = parse(scan(text))
  for _ = 1, 8 do total = total + value(tree) end
end
print(total)
