local function count(t)
  local n = 0
  for _ in pairs(t) do n = n + 1 end
  return n
end
local kept = {}

local values = setmetatable({ kept, "text", 1 << 60, {}, field = {} }, { __mode = "v" })
local keys = setmetatable({ [kept] = 1, [{}] = 2, text = {} }, { __mode = "k" })
local both = setmetatable({ [kept] = {}, [{}] = kept, [1] = kept }, { __mode = "kv" })

-- A chain of entries lives as long as its first key, and an entry does not keep its own key alive.
local chain = setmetatable({}, { __mode = "k" })
local function link()
  local links = { {}, {}, {}, kept }
  for i = 2, 4 do chain[links[i]] = links[i - 1] end
  local loop = {}
  chain[loop] = { loop }
end
link()

collectgarbage()
print(count(values), #values, count(keys), count(both), count(chain)) --> 3	3	2	1	3
kept = nil
collectgarbage()
print(count(values), count(keys), count(both), count(chain)) --> 2	1	0	0
