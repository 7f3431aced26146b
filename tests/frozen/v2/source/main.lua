-- Uses what the second formats added, and prints or draws all that it learns.

local json, transition, ui = require("json"), require("transition"), require("ui")

local found = save.read()
print("found", json.encode(found or {}))
series.declare {
  { levels = enum.range(1, 90000), play = function(level) return level % 2 == 0 end },
}
print("deck", json.encode(series.deck()))
print("data", json.decode(assert(os.file("data/items.json"))).lamp[3], json.encode(gfx.slice("hero", "feet")))
print("played", series.record("AAX5-Z", true) ~= nil)

os.run(function()
  for _, process in ipairs(require("stage")) do os.thread(process) end
  os.wait(20)
  local name = ui.input("Name")
  print("name", name)
  print("choice", ui.say("Привет, {#FFD04A}" .. name .. "{/}! {a}", { choices = { "Yes", "No" }, markup = true }))
  save.write { name = name, boots = (found and found.boots or 0) + 1 }
  transition.switch("wave")
  print("over", os.frame())
  os.wait(999)
end)
