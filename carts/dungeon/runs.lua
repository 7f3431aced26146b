-- A run is all that changes on the way through a dungeon. It is plain data, so saving it is one call.

local SLOT = "run"

---@class Thing: Place
---@field kind string
---@field holds string? the item in a chest
---@field is_open boolean? of a chest or a hatch; of a brazier, whether it burns
---@field is_gone boolean?
---@field hearts integer? of the hero or a foe
---@field most_hearts integer?
---@field is_awake boolean?
---@field rest integer? the turns for which a foe does nothing
---@field is_frozen boolean?
---@field aim Place[]? the cells that a foe strikes in its next turn

---@class Run
---@field code string? its dungeon; a run with none is not saved
---@field name string
---@field depth integer
---@field turns integer
---@field gold integer
---@field oil integer the turns of light that are left
---@field power integer the hearts that a stab takes
---@field has_key boolean
---@field bag table<string, integer> how many there are of each item
---@field hero Thing
---@field things Thing[]? nil until its floor has begun
---@field seen table<integer, true> by index

local runs = { FULL_OIL = 240 }

---@param name string
---@param code string?
---@return Run
function runs.new(name, code)
  return {
    code = code,
    name = name,
    depth = 1,
    turns = 0,
    gold = 0,
    oil = runs.FULL_OIL,
    power = 1,
    has_key = false,
    bag = { potion = 1, oil = 1 },
    hero = { kind = "hero", column = 0, row = 0, hearts = 6, most_hearts = 6 },
    seen = {},
  }
end

---@param run Run
function runs.save(run)
  if run.code then
    save.write(run, SLOT)
  end
end

---@return Run?
function runs.load()
  return save.read(SLOT)
end

--- A run that has ended, either way, cannot be continued.
---@param run Run
function runs.forget(run)
  if run.code then
    save.write(nil, SLOT)
  end
end

return runs
