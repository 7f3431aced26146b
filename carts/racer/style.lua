-- The measures, layers and colours that every part of the game shares.

return {
  WIDTH = 448,
  HEIGHT = 252,
  MIDDLE = 224,

  SKY_LAYER = 0,
  WORLD_LAYER = 1,
  HUD_LAYER = 6,
  MENU_LAYER = 7,

  INK = 0x17142E,
  WHITE = 0xFFF8EC,
  MIST = 0xC4C4E4,
  GOLD = 0xFFD040,
  RED = 0xE83858,
  ICE = 0xA0F8FF,

  -- In the order of the frames of art/car.png, whose last is the ghost's.
  LIVERIES = {
    { name = "CHILLI", color = 0xFF5860 },
    { name = "MARLIN", color = 0x58A8FF },
    { name = "HORNET", color = 0xFFC830 },
    { name = "GECKO", color = 0x48D880 },
    { name = "PLUM", color = 0xC088FF },
    { name = "COMET", color = 0xF4F0F0 },
  },
}
