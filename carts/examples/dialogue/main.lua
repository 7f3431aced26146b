-- Dialogue in four scripts. One process draws the camp, while this one blocks in `ui` until the player answers.

local travellers, ui = require("travellers"), require("ui")

ui.theme = { spr = "frame", padding = 9, shadow = 0x000000, type_sound = "letter", move_sound = "move" }

--- The traveller who is talking, and so bobs.
local speaker

os.thread(function()
  while true do
    gfx.draw("camp", 224, 126)
    for _, traveller in ipairs(travellers) do
      local hop = traveller == speaker and os.frame() // 6 % 2 * 2 or 0
      gfx.draw(traveller.spr, traveller.x, traveller.y - hop)
    end
    gfx.draw(gfx.animate("fire"), 224, 146)
    os.write()
  end
end)

---@param traveller table
---@param name string the player's
local function talk_to(traveller, name)
  local options = {
    name = traveller.name, portrait = traveller.spr, font = traveller.font, choices = traveller.choices,
    draw = function(is_typing) speaker = is_typing and traveller end,
  }
  local choice = ui.say((traveller.greeting:gsub("NAME", { NAME = name })), options)
  options.choices = nil
  ui.say(traveller.answers[choice], options)
end

ui.say("Four travellers share a fire tonight. “Come and sit,” one calls — or so you think, since no two of them "
  .. "speak the same language.\nPress {a} to go on.")
local name = ui.input("What’s your name?", { text = "Robin", length = 12, cancel = false }) or ""
-- Doubled braces keep what the player typed from being read as markup.
name = "{#80D0FF}" .. name:gsub("{", "{{") .. "{/}"

local rows = {}
for row, traveller in ipairs(travellers) do
  rows[row] = ("The %s, in {#80D0FF}%s{/}"):format(traveller.spr, traveller.language)
end
local chosen = 1
while true do
  chosen = ui.list(rows, { title = "{dpad} Talk to…", y = 4, chosen = chosen, cancel = false }) or 1
  talk_to(travellers[chosen], name)
end
