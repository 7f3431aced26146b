-- The measures, layers and colours that every part of the game shares.

return {
  WIDTH = 448,
  HEIGHT = 252,
  MIDDLE = 224,
  TILE = 16,

  -- Layers 0 to 3 are the scenery's.
  GROUND_LAYER = 4,
  HERO_LAYER = 5,
  WEATHER_LAYER = 6,
  TEXT_LAYER = 7,

  INK = 0x1D1633,
  WHITE = 0xFFF8EC,
  MIST = 0xD0C8E8,
  GOLD = 0xFFCB52,
  PINK = 0xFF9A94,
  TEAL = 0x4FDCC0,
}
