-- The screen, the colours of the art, and the order in which things are stacked.

return {
  WIDTH = 448,
  HEIGHT = 252,

  INK = 0x0D0B1E,
  SLATE = 0x4A4F78,
  MIST = 0xB0BED6,
  WHITE = 0xF2F6FF,
  CYAN = 0x7DEEE8,
  AMBER = 0xFFB347,
  RED = 0xEE6238,
  LIME = 0x9ADE6C,

  SKY_LAYER = 0,
  FLOOR_LAYER = 1,
  CEILING_LAYER = 2,
  SCENERY_LAYER = 3,
  PLAY_LAYER = 4,
  EFFECT_LAYER = 5,
  BULLET_LAYER = 6, -- over the explosions, so that no danger is hidden
  TEXT_LAYER = 7,

  MUSIC_VOLUME = 0.6,
}
