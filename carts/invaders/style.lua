-- The screen, the colours that all themes share, and the order in which things are stacked.

return {
  WIDTH = 448,
  HEIGHT = 252,
  MIDDLE = 224,
  GROUND_Y = 234,

  INK = 0x0B0A1F,
  SLATE = 0x4B4F7C,
  MIST = 0xA9BCDC,
  WHITE = 0xF6F7EE,
  GOLD = 0xFFD04A,
  RED = 0xFF5A64,
  GREEN = 0x7BE87B,

  SKY_LAYER = 0,
  SHADOW_LAYER = 1,
  PLAY_LAYER = 2,
  SHADE_LAYER = 3,
  EFFECT_LAYER = 4,
  TEXT_LAYER = 5,
}
