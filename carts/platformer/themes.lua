-- What differs between the three places, besides their pieces. A theme's name is also its music and its folder of art.

---@class Theme
---@field title string
---@field first_tile integer where its rows of maps/tiles.png begin
---@field has_roof boolean?
---@field is_flooded boolean?
---@field creatures table<Role, string>
---@field weather { spr: string, frame: integer, dx: number, dy: number, tint: integer? }

---@type table<string, Theme>
return {
  overworld = {
    title = "Clover Downs",
    first_tile = 0,
    creatures = { walker = "snail", prickler = "burr", floater = "bee" },
    weather = { spr = "petal", frame = 1, dx = -0.4, dy = 0.25 },
  },
  cave = {
    title = "Glimmer Hollow",
    first_tile = 32,
    has_roof = true,
    creatures = { walker = "grub", prickler = "beetle", floater = "bat" },
    weather = { spr = "spark", frame = 4, dx = 0.1, dy = -0.12, tint = 0x4FDCC0 },
  },
  underwater = {
    title = "Sunken Garden",
    first_tile = 64,
    is_flooded = true,
    creatures = { walker = "crab", prickler = "urchin", floater = "jelly" },
    weather = { spr = "bubble", frame = 1, dx = 0, dy = -0.45 },
  },
}
