-- The colours of the art, for what is drawn without it, and the order in which things are stacked.

return {
  INK = 0x10142B,
  MIST = 0xA9BCDC,
  WHITE = 0xF6F7EE,
  LIME = 0xCDE43C,
  GOLD = 0xF5B335,
  CORAL = 0xF0605D,
  CYAN = 0x3FD6E0,

  GROUND_LAYER = 0,
  SHADOW_LAYER = 1,
  PLAY_LAYER = 2,
  EFFECT_LAYER = 3,
  SHADE_LAYER = 4,
  TEXT_LAYER = 5,
}
