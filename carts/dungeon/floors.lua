-- The three floors: how each looks, and the nine roles that a level deals to its rooms.

---@class Role
---@field feature string the kind of thing that stands on the plan's star
---@field holds string? the item in a chest
---@field is_start boolean?
---@field [integer] string its foes

---@class Floor
---@field name string of its tiles, its pillar and its music
---@field dark integer the light of a place that is only remembered
---@field torch integer the light of its wall torches
---@field pool integer the light of its pools
---@field pillar integer? the light of its pillars
---@field roles Role[]

---@type Floor[]
return {
  {
    name = "cellars",
    dark = 0x404078,
    torch = 0x884818,
    pool = 0x102848,
    roles = {
      { feature = "brazier", is_start = true },
      { feature = "hatch", "slime", "bat" },
      { feature = "key", "slime", "slime" },
      { feature = "moth" },
      { feature = "chest", holds = "bomb", "bat", "bat" },
      { feature = "chest", holds = "chart", "slime" },
      { feature = "chest", holds = "locket", "guard", "slime" },
      { feature = "brazier", "slime", "bat" },
      { feature = "oil", "slime" },
    },
  },
  {
    name = "grotto",
    dark = 0x304C78,
    torch = 0x684820,
    pool = 0x104840,
    pillar = 0x3080D0,
    roles = {
      { feature = "brazier", is_start = true },
      { feature = "hatch", "toadstool", "guard", "bat" },
      { feature = "key", "toadstool", "slime", "toadstool" },
      { feature = "moth" },
      { feature = "chest", holds = "needle", "guard", "toadstool" },
      { feature = "chest", holds = "frost", "bat", "bat", "bat" },
      { feature = "chest", holds = "potion", "slime", "ghost" },
      { feature = "brazier", "toadstool", "bat" },
      { feature = "oil", "slime", "slime", "bat" },
    },
  },
  {
    name = "tomb",
    dark = 0x48346C,
    torch = 0x803820,
    pool = 0x602808,
    pillar = 0x703818,
    roles = {
      { feature = "brazier", is_start = true },
      { feature = "snuffer", "bat", "bat" },
      { feature = "chest", holds = "locket", "guard", "ghost", "guard" },
      { feature = "moth" },
      { feature = "chest", holds = "bomb", "ghost", "ghost" },
      { feature = "chest", holds = "chart", "guard", "bat", "bat" },
      { feature = "chest", holds = "potion", "guard", "toadstool", "ghost" },
      { feature = "brazier", "guard", "guard" },
      { feature = "oil", "ghost", "slime", "bat" },
    },
  },
}
