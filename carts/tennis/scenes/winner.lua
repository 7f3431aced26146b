-- The winner's screen, over the last picture of the match. A person gets a trophy and confetti.

local court = require("court")
local ease = require("ease")
local menu = require("menu")
local paddle = require("paddle")
local style = require("style")
local ui = require("widgets")

local SHADE = 0.8
local ENTRANCE_FRAMES = 30 -- buttons are ignored for this long, so that a late press does not skip the screen
local TROPHY_Y, TROPHY_SCALE = 78, 2
local HEADING_Y, SCORE_Y, RALLY_Y, PROMPT_Y = 132, 166, 194, 218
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

---@param entrance number from 0 to 1
local function draw_trophy(entrance)
  local size, flash = ease.out_back(entrance), ease.mix(style.WHITE, 0, entrance)
  local angle = math.pi * (size - 1)
  gfx.draw({ spr = "trophy", x = court.NET_X, y = TROPHY_Y, sx = TROPHY_SCALE * size, angle = angle, flash = flash })
end

--- The loser's paddle topples over.
---@param entrance number from 0 to 1
local function draw_fallen_paddle(entrance)
  local angle, foot = -math.pi / 2 * ease.out_bounce(entrance), paddle.HALF_HEIGHT
  local x, y = court.NET_X + TROPHY_SCALE * foot * entrance, TROPHY_Y + 30
  gfx.draw({ spr = "paddle", x = x, y = y, oy = foot, sx = TROPHY_SCALE, angle = angle })
end

---@param result Result
---@param people integer 1 or 2
---@return true
return function(result, people)
  local winner = result.winner
  local is_lost = winner.number > people
  local heading = is_lost and "THE COMPUTER WINS" or people == 1 and "YOU WIN!"
    or ("PLAYER %d WINS!"):format(winner.number)
  local final_score = ("%d - %d"):format(result.points[court.LEFT], result.points[court.RIGHT])
  local rally = "Longest rally: " .. result.rally .. (result.is_record and ", a record!" or "")
  local draw_emblem = is_lost and draw_fallen_paddle or draw_trophy
  snd.music(is_lost and "lament" or "fanfare", { loop = false })
  if not is_lost then
    os.thread(confetti, winner.color)
  end
  gfx.layer(style.TEXT_LAYER)
  while true do
    local entrance = ease.linear((os.frame() + 1) / ENTRANCE_FRAMES)
    gfx.backdrop({ layer = style.GROUND_LAYER })
    ui.shade(SHADE * entrance)
    draw_emblem(entrance)
    ui.text(heading, HEADING_Y, winner.color, 3)
    ui.text(final_score, SCORE_Y, style.WHITE, 2)
    ui.text(rally, RALLY_Y, result.is_record and style.GOLD or style.WHITE, 1)
    if entrance == 1 then
      ui.text("Press {start}", PROMPT_Y, style.MIST, 1)
      if menu.confirmed() or menu.clicked() then
        return true
      end
    end
    os.wait(1)
  end
end
