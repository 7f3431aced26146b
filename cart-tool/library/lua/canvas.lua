-- `canvas:draw`. It is not a native, so that it can tidy up after an error in its function.

local _, natives, _ENV = ...

-- An error names a function as its caller does, and these are called for `draw`.
local draw, paint, finish = natives.begin_canvas, natives.paint_canvas, natives.finish_canvas

local Painting = {}

function Painting:__close()
  finish(self[1], self[2], self[3], self[4])
end

---@param canvas table
---@param f function
---@param ... any
return function(canvas, f, ...)
  local painting <close> = setmetatable({ draw(canvas, f) }, Painting)
  f(...)
  paint(canvas, painting[1], painting[2])
end
