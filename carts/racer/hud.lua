-- What a player reads while driving.

local Car = require("car")
local minimap = require("minimap")
local style = require("style")
local widgets = require("widgets")

local ORDINALS = { "ST", "ND", "RD", "TH", "TH", "TH" }
local MARGIN, RIGHT = 8, style.WIDTH - 8
local KMH, BARS = 216, 12 -- kilometres an hour in a metre a frame
local NEWS_FRAMES, GO_FRAMES, BEAT = 110, 40, 50

local hud = { COUNTDOWN = 3 * BEAT, CONTROLS = "{a} Accelerate   {left}{right} Steer   {b} Brake   {start} Pause" }

---@param car Car
---@param bottom number
local function draw_speed(car, bottom)
  local lit = BARS * 0.8 * car.speed / Car.TOP_SPEED
  local color = car.boost > 0 and 0xFF8030 or car.drift >= Car.CHARGED and style.ICE or style.GOLD
  for bar = 1, BARS do
    local height = 3 + bar
    widgets.plate(RIGHT - 6 * (BARS + 1 - bar), bottom - 17 - height, 4, height, bar <= lit and color or nil)
  end
  widgets.bold(("%d"):format(car.speed * KMH // 1), RIGHT - 27, bottom - 16, style.WHITE, "right")
  widgets.small("km/h", RIGHT - 24, bottom - 12, style.WHITE)
end

---@param race Race
---@param car Car
---@param top number
local function draw_standing(race, car, top)
  local lap, y = ("LAP %d/%d"):format(math.max(1, car.lap), race.laps), top + 4
  if #race.cars > 1 then
    local color = car.place == 1 and style.GOLD or style.WHITE
    widgets.big(tostring(car.place), MARGIN, y, color)
    widgets.bold(ORDINALS[car.place], MARGIN + 24, y + 2, color)
    y = y + 29
  end
  widgets.bold(lap, MARGIN, y, style.WHITE)
  widgets.plate(RIGHT - 88, top + 5, 90, 28)
  widgets.small("LAP", RIGHT - 82, top + 10, style.MIST)
  widgets.bold(widgets.time(car.lap > 0 and race.clock - car.lap_began or 0), RIGHT - 62, top + 7, style.WHITE)
  widgets.small("BEST", RIGHT - 84, top + 22, style.ICE)
  widgets.small(widgets.time(race.record and race.record.frames), RIGHT - 4, top + 22, style.ICE, "right")
end

--- A process: one player's figures, over the whole screen or a half of it.
---@param race Race
---@param car Car
---@param top number
---@param height number
function hud.run(race, car, top, height)
  local radius, news_y = height // 10 + 8, top + height // 5
  local draw_map, record_lap = minimap.new(race.track, radius), nil
  gfx.layer(style.HUD_LAYER)
  while not car.time do
    draw_standing(race, car, top)
    draw_speed(car, top + height - 2)
    draw_map(MARGIN + radius, top + height - radius - 6, race.cars)
    for _, holder in ipairs(os.read("record")) do
      record_lap = holder == car and car.lap or record_lap
    end
    if car.lap > 1 and race.clock == car.lap_began then
      snd.play("lap")
    elseif car.lap > 1 and race.clock < car.lap_began + NEWS_FRAMES then
      widgets.big(car.lap == race.laps and "LAST LAP" or "LAP " .. car.lap, style.MIDDLE, news_y, style.WHITE, "center")
      widgets.bold(record_lap == car.lap and "NEW BEST LAP!" or "", style.MIDDLE, news_y + 30, style.ICE, "center")
    elseif race.clock < 0 and #race.players > 1 then
      widgets.bold("PLAYER " .. car.pad, MARGIN, top + 48, style.LIVERIES[car.livery].color)
    end
    os.write()
  end
  while not race.is_over do
    local news = #race.cars > 1 and car.place .. ORDINALS[car.place] .. " PLACE!" or "FINISH!"
    widgets.big(news, style.MIDDLE, news_y, style.GOLD, "center")
    os.write()
  end
end

--- A process: the starting lights, and how to drive.
---@param race Race
function hud.count_down(race)
  local y = #race.players > 1 and style.HEIGHT // 2 - 14 or 22
  gfx.layer(style.MENU_LAYER)
  while race.clock < GO_FRAMES do
    local lit, is_go = (race.clock + hud.COUNTDOWN) // BEAT + 1, race.clock >= 0
    if race.clock % BEAT == 0 or race.clock == 1 - hud.COUNTDOWN then
      snd.play("beep", { pitch = is_go and 2 or 1 })
    end
    widgets.plate(style.MIDDLE - 44, y, 88, 28, style.INK)
    for light = 1, 3 do
      local x = style.MIDDLE + (light - 2) * 26
      gfx.circle(x, y + 14, 10, is_go and 0x40E878 or light <= lit and 0xFF4048 or 0x383458)
      gfx.circle(x - 3, y + 10, 3, 0xFFFFFF, { alpha = light <= lit and 0.7 or 0.1 })
    end
    widgets.big(is_go and "GO!" or "", style.MIDDLE, y + 30, style.WHITE, "center")
    widgets.plate(style.MIDDLE - 142, style.HEIGHT - 27, 284, 25)
    widgets.small(hud.CONTROLS, style.MIDDLE, style.HEIGHT - 24, style.WHITE, "center")
    widgets.small("Hold {b} in a bend to drift for a boost", style.MIDDLE, style.HEIGHT - 13, style.GOLD, "center")
    os.write()
  end
end

return hud
