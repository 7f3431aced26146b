-- The screen, the colours, and the order in which things are stacked.

return {
  WIDTH = 448,
  HEIGHT = 252,
  BAR_HEIGHT = 18,

  INK = 0x10142B,
  PANEL = 0x1C2447,
  EDGE = 0x2F3C6E,
  SLATE = 0x56658F,
  MIST = 0xA9BCDC,
  WHITE = 0xF6F7EE,
  GOLD = 0xF5B335,
  CORAL = 0xF0605D,
  CYAN = 0x3FD6E0,

  EXHIBIT_LAYER = 0,
  POINTER_LAYER = 1,
  FRAME_LAYER = 2,
}
