-- Panels, dialogue, lists and text entry. This file reads a call's options, and those in `ui_parts` do the rest.

local dialogue = require("ui_parts.dialogue")
local drawing = require("ui_parts.drawing")
local entry = require("ui_parts.entry")
local list = require("ui_parts.list")

--- The options of every call, with their defaults. False stands for none.
local THEME = {
  spr = false, slice = false, border = false, tile = false, fill = 0x161A33, edge = 0xA8B0C8, alpha = 1, padding = 7,
  font = false, scale = 1, color = 0xF6F7EE, accent = 0xFFD04A, shadow = false, markup = true, layer = 7, z = 0,
  speed = 0.75, type_sound = false, move_sound = false, choose_sound = false, pause = false, draw = false,
  row_height = false,
}

--- Options that every call gets unless it gives its own.
local ui = { theme = {} }

---@param kind string
---@param own table the options of this kind of widget, with their defaults
---@param options table?
---@return table
local function with_defaults(kind, own, options)
  local look = {}
  for _, defaults in ipairs({ THEME, own }) do
    for name, default in pairs(defaults) do look[name] = default end
  end
  for name, value in pairs(ui.theme) do
    if THEME[name] == nil then error(("ui.theme has no option '%s'"):format(name)) end
    look[name] = value
  end
  for name, value in pairs(options or {}) do
    if look[name] == nil then error(("ui.%s has no option '%s'"):format(kind, name)) end
    look[name] = value
  end
  for _, name in ipairs({ "lines", "row_height", "idle" }) do
    if look[name] and not (math.tointeger(look[name]) and look[name] >= 1) then
      error(("'%s' must be a whole number from 1"):format(name))
    end
  end
  return look
end

---@param x number
---@param y number
---@param w number
---@param h number
---@param options table?
function ui.panel(x, y, w, h, options)
  drawing.panel(with_defaults("panel", {}, options), x, y, w, h)
end

---@param text string
---@param options table?
---@return integer? choice
function ui.say(text, options)
  return dialogue.show(text, with_defaults("say", dialogue.OPTIONS, options))
end

---@param rows string[]
---@param options table?
---@return integer? row nil if it was cancelled or left idle
---@return "idle"? reason
function ui.list(rows, options)
  return list.show(rows, with_defaults("list", list.OPTIONS, options))
end

---@param title string
---@param options table?
---@return string? text nil if it was cancelled
function ui.input(title, options)
  return entry.show(title, with_defaults("input", entry.OPTIONS, options))
end

return ui
