-- `canvas:draw`. It is not a native, so that it can tidy up after an error in its function.

local _, natives, _ENV = ...

local begin, paint, finish = natives.begin_canvas, natives.paint_canvas, natives.finish_canvas

local Painting = {}

function Painting:__close()
  finish(self[1], self[2], self[3], self[4])
end

---@param canvas table
---@param f function
---@param ... any
return function(canvas, f, ...)
  if getmetatable(canvas) ~= natives.canvas_metatable then error("call draw with a colon, as in canvas:draw(f)") end
  if type(f) ~= "function" then error(("bad argument #1 to 'draw' (function expected, got %s)"):format(type(f))) end
  local painting <close> = setmetatable({ begin(canvas) }, Painting)
  f(...)
  paint(canvas, painting[1], painting[2])
end
