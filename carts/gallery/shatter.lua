-- An invader that is shot flies apart.

local ease = require("ease")
local style = require("style")
local timer = require("timer")

local SHARDS, SHARD_FRAMES, GRAVITY = 12, 26, 0.15

---@param x number
---@param y number
---@param scale integer
---@param color integer
local function shard(x, y, scale, color)
  local heading, speed = math.random() * 2 * math.pi, (0.5 + math.random()) * math.sqrt(scale)
  local dx, dy = speed * math.cos(heading), speed * math.sin(heading) - 1
  gfx.layer(style.POINTER_LAYER)
  for age in timer.over(SHARD_FRAMES) do
    local size = math.ceil(scale * (1 - age))
    x, y, dy = x + dx, y + dy, dy + GRAVITY
    gfx.rect(x - size / 2, y - size / 2, size, size, color)
  end
end

---@param x number
---@param y number
---@param scale integer the invader's
---@param color integer
return function(x, y, scale, color)
  snd.play("pop", { pitch = 2.5 / math.sqrt(scale), pan = ease.clamp(2 * x / style.WIDTH - 1, -1, 1) })
  for _ = 1, SHARDS do
    os.thread(shard, x, y, scale, color)
  end
end
