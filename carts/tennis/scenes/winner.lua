-- The winner's screen: a trophy and confetti, over the last picture of the match.

local court = require("court")
local effects = require("effects")
local style = require("style")
local ui = require("ui")

local SHADE = 0.8
local ENTRANCE_FRAMES = 30 -- buttons are ignored for this long, so that a late press does not skip the screen
local TROPHY_Y, TROPHY_SCALE = 96, 2
local HEADING_Y, SCORE_Y, PROMPT_Y = 150, 184, 218
local CONFETTI_COLORS = { style.GOLD, style.WHITE, style.LIME }

---@param color integer
local function confetto(color)
  local x, fall, phase = math.random(court.WIDTH), 1 + math.random(), math.random() * 2 * math.pi
  gfx.layer(style.SHADE_LAYER)
  for y = 0, court.HEIGHT, fall do
    phase = phase + 0.1
    local sway, flutter = 6 * math.sin(phase / 2), 0.15 + 0.3 * math.abs(math.cos(phase))
    os.write("gfx", { spr = "glow", x = x + sway, y = y, angle = phase, sx = 0.6, sy = flutter, tint = color })
  end
end

---@param team_color integer
local function confetti(team_color)
  while true do
    os.thread(confetto, math.random(2) == 1 and team_color or CONFETTI_COLORS[math.random(#CONFETTI_COLORS)])
    os.wait(2)
  end
end

---@param result Result
---@param people integer 1 or 2
return function(result, people)
  local winner = result.winner
  local name = winner.number > people and "COMPUTER" or "PLAYER " .. winner.number
  local final_score = ("%d - %d"):format(result.points[court.LEFT], result.points[court.RIGHT])
  snd.music("fanfare", { loop = false })
  os.thread(confetti, winner.color)
  gfx.layer(style.TEXT_LAYER)
  while true do
    local entrance = math.min(1, (os.frame() + 1) / ENTRANCE_FRAMES)
    local to_go = (1 - entrance) ^ 2
    gfx.backdrop({ layer = style.GROUND_LAYER })
    ui.shade(SHADE * entrance)
    gfx.draw({
      spr = "trophy",
      x = court.NET_X,
      y = TROPHY_Y,
      sx = TROPHY_SCALE * (1 - to_go),
      angle = -math.pi * to_go,
      flash = effects.grey(1 - entrance),
    })
    ui.text(name .. " WINS!", HEADING_Y, winner.color, 3)
    ui.text(final_score, SCORE_Y, style.WHITE, 2)
    if entrance == 1 then
      ui.text("Press START", PROMPT_Y, style.MIST, 1)
      if ui.confirmed() then
        os.exit("done", true)
      end
    end
    os.wait(1)
  end
end
