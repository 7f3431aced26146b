-- What the moth says.

local items = require("items")
local ui = require("ui")
local words = require("words")

local TYPING_FRAMES = 40.5
local WARES = { { item = "potion", price = 6 }, { item = "bomb", price = 5 }, { item = "oil", price = 3 } }

local dialogue = {}

--- Every speech takes equally long to appear, so a replay fits any language and any name.
---@param text string with its own line ends
---@param choices string[]?
---@return integer? choice
local function say(text, choices)
  local _, _, length = gfx.measure(text:gsub("\n", ""), { markup = true, reveal = 0 })
  return ui.say(text, {
    name = words.get("moth"),
    portrait = "portrait/moth",
    lines = 4,
    speed = length / TYPING_FRAMES,
    choices = choices,
    cancel = choices ~= nil,
  })
end

--- As a floor begins.
---@param run Run
function dialogue.greet(run)
  say(words.get("greeting_" .. run.depth, run.name))
  if run.depth == 1 then
    say(words.get("lesson"))
  end
end

---@param run Run
function dialogue.trade(run)
  local choices = {}
  for place, ware in ipairs(WARES) do
    choices[place] = words.get("price", words.get(ware.item), ware.price)
  end
  choices[#choices + 1] = words.get("goodbye")
  local ware = WARES[say(words.get("offer", run.name, run.gold), choices)]
  if ware and run.gold < ware.price then
    say(words.get("too_poor"))
  elseif ware then
    run.gold = run.gold - ware.price
    items.give(run, ware.item)
  end
end

return dialogue
