-- Reads the player's input for a widget of `ui`, and runs the widget.
--
-- A widget is a pair of functions over its own locals: one draws it, and one takes a frame's input and may give the
-- answer. `run` calls them in turn.

local clamp = require("ui_parts.drawing").clamp

--- The frames before a held direction repeats, and between repeats.
local REPEAT_DELAY <const>, REPEAT_EVERY <const> = 18, 4
local ALL_LAYERS = { 0, 1, 2, 3, 4, 5, 6, 7 }

---@class UiInput
---@field dx integer
---@field dy integer
---@field pressed table<string, boolean> the buttons that have just gone down on any pad
---@field idle_frames integer since the player last did anything
---@field mouse table?
---@field x number? the pointer, on the widget's layer
---@field y number?
---@field moved boolean? whether the pointer has

--- In a cart with no mouse, "mouse" is a key that the game may use for anything.
---@return table?
local function read_mouse()
  local mouse = os.read1("mouse")
  return type(mouse) == "table" and type(mouse.released) == "table" and mouse or nil
end

--- Gives a function that reads each later frame's input, from all the pads and the mouse.
---@param look table
---@return fun(): UiInput
local function input_reader(look)
  local held_frames, idle_frames, last_mouse = nil, 0, read_mouse()
  return function()
    local input, held_x, held_y = { pressed = {}, mouse = read_mouse() }, 0, 0
    for _, pad in ipairs(os.read("controller")) do
      for button, is_pressed in pairs(pad.pressed) do input.pressed[button] = input.pressed[button] or is_pressed end
      held_x, held_y = held_x + pad.dx, held_y + pad.dy
    end
    local pressed = input.pressed
    input.dx = (pressed.right and 1 or 0) - (pressed.left and 1 or 0)
    input.dy = (pressed.down and 1 or 0) - (pressed.up and 1 or 0)
    -- A direction that was held as the widget opened does not repeat.
    if input.dx ~= 0 or input.dy ~= 0 then
      held_frames = 0
    elseif held_frames then
      held_frames = held_frames + 1
      if held_frames >= REPEAT_DELAY and held_frames % REPEAT_EVERY == 0 then
        input.dx, input.dy = clamp(held_x, -1, 1), clamp(held_y, -1, 1)
      end
    end

    local mouse = input.mouse
    if mouse then
      input.x, input.y = gfx.unproject(look.layer, mouse.x, mouse.y)
      input.moved = last_mouse and (mouse.x ~= last_mouse.x or mouse.y ~= last_mouse.y)
    end
    last_mouse = mouse
    local is_busy = held_x ~= 0 or held_y ~= 0 or mouse and (input.moved or mouse.left or mouse.wheel ~= 0)
    for _, is_pressed in pairs(pressed) do is_busy = is_busy or is_pressed end
    idle_frames = is_busy and 0 or idle_frames + 1
    input.idle_frames = idle_frames
    return input
  end
end

---@param input UiInput
---@return boolean
local function points_at(input, x, y, w, h)
  return input.x ~= nil and input.x >= x and input.x < x + w and input.y >= y and input.y < y + h
end

---@param input UiInput
---@return boolean
local function is_cancelled(input)
  return input.pressed.b or input.mouse ~= nil and input.mouse.pressed.right
end

---@param sound string|false
local function play(sound)
  if sound then snd.play(sound) end
end

--- The list of pads of the frame in which a widget last closed. No other frame, of any world, has the same table.
local closing_pads

--- Whether a widget has drawn itself in this frame, for the last time.
---@return boolean
local function has_just_closed()
  return closing_pads == os.read("controller")
end

--- Shows a widget until it gives an answer, which is false if there is none.
---@param look table
---@param draw fun()
---@param update fun(input: UiInput): any
---@param current fun(): any what the option `draw` is given
local function run(look, draw, update, current)
  local function draw_all()
    if look.pause then gfx.backdrop({ layer = 0, z = -math.huge }) end
    if look.draw then look.draw(current()) end
    draw()
  end

  local function show()
    if look.pause then gfx.camera(ALL_LAYERS) end
    local read = input_reader(look)
    local answer
    -- The first frame is the last of any widget before this one, and a press in it is the one that opened this.
    if not has_just_closed() then draw_all() end
    repeat
      os.write("ui", true)
      answer = update(read())
      -- A world that ends with nothing drawn repeats its picture, and then stays out of the next world's backdrop.
      if answer == nil or not look.pause then draw_all() end
    until answer ~= nil
    closing_pads = os.read("controller")
    return answer
  end

  if look.pause then return os.run(show) or nil end
  return show() or nil
end

return {
  read_mouse = read_mouse, points_at = points_at, is_cancelled = is_cancelled, play = play, run = run,
  has_just_closed = has_just_closed,
}
