-- The pieces that levels are made of, for each theme, from gentle to fierce. A piece's last row is its floor.
--
--   #  rock              =  plank         o  ember      w  walker
--   %  rock, hanging     ^  thorns        *  spring     p  prickler      f  floater
--
-- A creature in capitals comes only at peril 2 and 3.
--
-- They can be passed in any order, because each can be crossed from a standstill on the landing before it, ends on its
-- floor, and keeps its creatures to itself.

local land = require("pieces.land")

---@alias Piece string[]

---@type table<string, Piece[]>
return {
  overworld = {
    land.meadow, land.knoll, land.ditch, land.orchard, land.brambles, land.springboard,
    land.bridge, land.stairs, land.stones, land.sentries, land.vault, land.needles,
  },
  cave = {
    land.grotto, land.knoll, land.ditch, land.tunnel, land.brambles, land.springboard,
    land.bridge, land.fangs, land.stones, land.sentries, land.chimney, land.needles,
  },
  underwater = require("pieces.sea"),
}
