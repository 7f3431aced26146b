-- Type the falling words before they land. `text` is in the player's own layout, so this plays on any keyboard.

local words = require("json").decode(assert(os.file("data/words.json")))

local GROUND = 220
local typed, score, lives = "", 0, 3

local function word(text)
  os.name(text)
  local x, y, speed = math.random(8, 440 - gfx.measure(text, { scale = 2 })), -20, 0.4 + score / 80
  while typed ~= text do
    y = y + speed
    if y > GROUND - 20 then
      lives = lives - 1
      os.exit("sound", "miss")
    end
    gfx.text(text, x, y, 0xFFFFFF, { scale = 2 })
    if text:sub(1, #typed) == typed then gfx.text(typed, x, y, 0xFFD04A, { scale = 2 }) end
    os.write()
  end
  typed, score = "", score + 1
  snd.play("word")
  for rise = 1, 20 do
    gfx.text(text, x, y - rise, 0x7CE07C, { scale = 2, alpha = 1 - rise / 20 })
    os.write()
  end
end

gfx.clear(0x1B2140)
while lives > 0 do
  -- Unlike os.read1("keyboard"), this keeps letters from pressing the pad's buttons.
  local keyboard = os.typing()
  if keyboard.repeated.backspace and typed ~= "" then typed = typed:sub(1, utf8.offset(typed, -1) - 1) end
  if keyboard.pressed.enter or keyboard.pressed.escape then typed = "" end
  if #typed < 24 then typed = typed .. keyboard.text:lower():gsub(" ", "") end

  if os.frame() % 120 == 0 then
    local list = math.random(20) <= score and words.hard or words.easy
    os.thread(word, list[math.random(#list)])
  end
  if score == 0 then gfx.text("Type each word before it lands", 8, GROUND - 14, 0xA9BCDC) end
  gfx.rect(0, GROUND, 448, 32, 0x10142B, { layer = 1 })
  gfx.text("> " .. typed .. "_", 8, GROUND + 6, 0xFFD04A, { scale = 2, layer = 1 })
  gfx.text(score .. "  " .. ("♥"):rep(lives), 440, GROUND + 6, 0xF0605D, { scale = 2, align = "right", layer = 1 })
  os.write()
end
return "You typed " .. score .. (score == 1 and " word" or " words")
