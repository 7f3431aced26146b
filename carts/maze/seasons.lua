-- The four seasons, from the smallest garden to the largest.
--
-- A plan shows the posts between a garden's paths, for levels.lua: O is a trunk, + a branch and # the border. Every
-- branch has a trunk beside it. No two trunks of the border are neighbours, and none is next to a corner.

---@class Season
---@field name string
---@field plan string[] players' codes depend on it, so it must not change
---@field speed number the hedgehog's, in pixels a frame
---@field pace number multiplies the chasers' speeds
---@field toadstools integer
---@field roll_frames integer how long a toadstool lasts
---@field hedge integer its colour in the level menu
---@field mote integer the colour of what drifts through the air
---@field fall number how fast that sinks

---@type Season[]
local seasons = {
  {
    name = "spring", speed = 1.7, pace = 0.72, toadstools = 2, roll_frames = 400,
    hedge = 0x55AC50, mote = 0xFFC4D8, fall = 0.2,
    plan = {
      "##O###O###",
      "#O++O++O+#",
      "O+O++O+++O",
      "#O+O++O+O#",
      "#++++O+O+#",
      "##O#O#O###",
    },
  },
  {
    name = "summer", speed = 1.8, pace = 0.85, toadstools = 3, roll_frames = 360,
    hedge = 0x2C9C68, mote = 0xF8F884, fall = -0.1,
    plan = {
      "##O#O###O###",
      "#O++++O++O+#",
      "O++O+O++O+O#",
      "#+O+O++O+O+#",
      "#O+++O++O++O",
      "#++O+++O++O#",
      "##O#O#O##O##",
    },
  },
  {
    name = "autumn", speed = 1.9, pace = 0.98, toadstools = 4, roll_frames = 330,
    hedge = 0xB06C2C, mote = 0xE09C44, fall = 0.35,
    plan = {
      "###O##O##O#O##",
      "#+O++O+O++O++#",
      "#O++O+O++O++O#",
      "O+O++O++O+O++O",
      "#O+O+++O+++O+#",
      "O+++O+O++O++O#",
      "#+O++++O++O++#",
      "###O#O###O#O##",
    },
  },
  {
    name = "winter", speed = 2, pace = 1.1, toadstools = 4, roll_frames = 300,
    hedge = 0xB0CCEC, mote = 0xE8F4FF, fall = 0.5,
    plan = {
      "###O#O##O#O#O###",
      "#+O+O+O++O++++O#",
      "#O+O+O+O+++O+O+#",
      "O+O+O+O+O+O+O++O",
      "#O+O+++O+O++++O#",
      "O+O++O++O++O+O+O",
      "#O++O++O++O+O++#",
      "#+O+++O++O++++O#",
      "###O#O##O##O#O##",
    },
  },
}

return seasons
