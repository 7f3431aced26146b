-- Picks a dungeon: a featured one, or any by its code.

local gate = require("scenes.gate")
local preview = require("preview")
local style = require("style")
local ui = require("ui")
local words = require("words")

local CODE_KEYS, CODE_LENGTH = "0123456789ABCDEFGHJKMNPQRSTVWXYZ", 32

---@return string? code
local function ask_for_code()
  local text = "" ---@type string?
  local title = words.get("type_code")
  while true do
    text = ui.input(title, { text = text, keys = CODE_KEYS, length = CODE_LENGTH, draw = style.dim })
    local code = text and series.check(text)
    if code or not text or text == "" then
      return code
    end
    snd.play("refuse")
    title = words.get("bad_code")
  end
end

---@return string? code
return function()
  snd.music("title")
  os.thread(gate, "night")
  local codes, pictures, rows = series.featured(), {}, {}
  for place, code in ipairs(codes) do
    rows[place] = code
  end
  table.move({ words.get("type_code"), words.get("back") }, 1, 2, #rows + 1, rows)

  local function draw(row)
    style.dim()
    ui.panel(48, 126, 352, 110)
    if codes[row] then
      pictures[row] = pictures[row] or gfx.batch(preview, series.decode(codes[row]), 0, 0, 336, 96)
      gfx.draw({ spr = pictures[row], x = 56, y = 131, layer = style.MENU_LAYER })
    else
      style.text(words.get("about_codes"), style.MIDDLE, 162, style.WHITE, { layer = style.MENU_LAYER })
    end
    style.text(words.get("legend"), style.MIDDLE, 240, style.WHITE, { layer = style.MENU_LAYER })
  end

  while true do
    local row = ui.list(rows, { y = 4, w = 200, row_height = 18, title = words.get("choose"), draw = draw })
    if row ~= #codes + 1 then
      return codes[row]
    end
    local code = ask_for_code()
    if code then
      return code
    end
  end
end
