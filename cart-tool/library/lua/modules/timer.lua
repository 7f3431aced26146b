-- Doing something later, again, or over time.

local timer = {}

---@param frames any
---@param least integer
local function check_frames(frames, least)
  if type(frames) ~= "number" or not math.tointeger(frames) or frames < least then
    error(("frames must be a whole number from %d, not %s"):format(least, frames))
  end
end

---@param f any
---@param name string
local function check_function(f, name)
  if type(f) ~= "function" then error(("%s must be a function, not %s"):format(name, type(f))) end
end

--- For a `for` loop that makes one pass a frame.
---@param frames integer
---@param curve Curve?
---@return fun(): number?, integer? passes each gives `t`, and its number
function timer.over(frames, curve)
  check_frames(frames, 0)
  if curve ~= nil then check_function(curve, "a curve") end
  local pass = 0
  return function()
    if pass > 0 then os.write() end
    pass = pass + 1
    if pass > frames then return nil end
    return curve and curve(pass / frames) or pass / frames, pass
  end
end

---@param frames integer
---@param f function
---@param ... any its arguments
---@return integer pid
function timer.after(frames, f, ...)
  check_frames(frames, 0)
  check_function(f, "what a timer calls")
  return os.thread(function(...)
    os.wait(frames)
    f(...)
  end, ...)
end

---@param frames integer
---@param f function
---@param ... any its arguments
---@return integer pid
function timer.every(frames, f, ...)
  check_frames(frames, 1)
  check_function(f, "what a timer calls")
  return os.thread(function(...)
    while true do
      os.wait(frames)
      f(...)
    end
  end, ...)
end

--- Takes an object's fields to other numbers.
---@param object table
---@param targets table<any, number>
---@param frames integer
---@param curve Curve?
---@return integer pid
function timer.tween(object, targets, frames, curve)
  check_frames(frames, 0)
  local passes, ways = timer.over(math.max(frames, 1), curve), {}
  for field, target in pairs(targets) do
    if type(object[field]) ~= "number" or type(target) ~= "number" then
      error(("field '%s' must be a number in both the object and the targets"):format(field))
    end
    ways[field] = { from = object[field], to = target }
  end
  return os.thread(function()
    for t in passes do
      for field, way in pairs(ways) do
        object[field] = t == 1 and way.to or way.from + (way.to - way.from) * t
      end
    end
  end)
end

return timer
