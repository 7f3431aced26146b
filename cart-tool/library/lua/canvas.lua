-- The methods of canvases. `draw` is here, and not a native, so that it can tidy up after an error in its function.

local _, natives, _ENV = ...

-- An error names a function as its caller does, and these are called for `draw`.
local draw, paint, finish = natives.begin_canvas, natives.paint_canvas, natives.finish_canvas

local Painting = {}

function Painting:__close()
  finish(self[1], self[2], self[3], self[4])
end

local methods = { clear = natives.clear_canvas, set = natives.set_pixel, get = natives.get_pixel }

---@param f function
---@param ... any
function methods:draw(f, ...)
  local painting <close> = setmetatable({ draw(self, f) }, Painting)
  f(...)
  paint(self, painting[1], painting[2])
end

natives.define_canvas { __index = methods, __name = "canvas", __metatable = false }
