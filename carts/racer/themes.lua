-- The three landscapes. Each has a folder in art/ and a tune in sound/, by its name.

---@class Theme
---@field title string
---@field zenith integer the colour above the picture of the sky
---@field haze integer the colour that things fade into
---@field dust integer what the wheels throw up, off the road
---@field hills number how far the banks may rise over the road, in metres
---@field flight number how high the props that are far from the road float

---@type table<string, Theme>
return {
  coast = { title = "PALM COAST", zenith = 0x2064D0, haze = 0xC4ECF6, dust = 0xD8E890, hills = 7, flight = 0 },
  canyon = { title = "EMBER CANYON", zenith = 0x34206C, haze = 0xFCB484, dust = 0xFFD098, hills = 13, flight = 34 },
  aurora = { title = "AURORA PASS", zenith = 0x080A28, haze = 0x3C5CA4, dust = 0xE0ECFF, hills = 8, flight = 0 },
}
