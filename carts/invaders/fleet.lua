-- The fleet's commander: it sets the pace, orders bombs and dives, and calls the mothership.

local bullets = require("bullets")
local formation = require("formation")
local invader = require("invader")
local mothership = require("mothership")

local MUSTER_FRAMES = 70
local SWEEPS_A_FRAME = { 0.0020, 0.0026, 0.0033, 0.0041 } -- by pace
local FRAMES_A_BOMB = { 70, 46, 30, 20 } -- by fury
local FRAMES_A_DIVE = { 330, 240, 170, 110 } -- by divers
local PANIC = 1.6 -- how much faster the last invader is
local PANIC_PITCH = 0.12 -- and the music

---@param level Level
---@param theme Theme
return function(level, theme)
  local posts = formation(level)
  for _, post in ipairs(posts) do
    os.thread(invader, post, level, theme)
  end
  os.wait(MUSTER_FRAMES)

  local sweeps = 0
  while os.read1("invader") do
    local invaders = os.read("invader")
    local losses = 1 - #invaders / #posts
    if not os.read1("over") then
      sweeps = sweeps + SWEEPS_A_FRAME[level.pace] * (1 + PANIC * losses ^ 2)
    end
    snd.set("music", { pitch = 1 + PANIC_PITCH * losses })

    local anyone = invaders[math.random(#invaders)]
    if os.frame() % FRAMES_A_BOMB[level.fury] == 0 and not anyone.is_diving then
      os.thread(bullets.bomb, anyone.x, anyone.y, 0, theme.bomb_speed)
    elseif level.divers and math.random(FRAMES_A_DIVE[level.divers]) == 1 then
      anyone.is_diving = true
    end
    os.write("sweeps", sweeps)
  end

  if level.mothership then
    mothership(level, theme)
  end
  os.exit("beaten", true)
end
