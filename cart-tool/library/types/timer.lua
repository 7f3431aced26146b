---@meta timer
-- luacheck: ignore 11 12 212 241

--- Doing something later, again, or over time.
local timer = {}

-- Section: timer

--- For a `for` loop that makes one pass a frame, and blocks after each.
---@param frames integer
---@param curve? everett.Curve
---@return fun(): number, integer passes each gives `t`, from `1 / frames` to 1 through the curve, and its number
---@nodiscard
function timer.over(frames, curve) end

--- Starts a process that waits and then calls `f(...)`.
---@param frames integer
---@param f function
---@param ... any
---@return integer pid
function timer.after(frames, f, ...) end

--- Starts a process that waits and calls `f(...)`, again and again.
---@param frames integer
---@param f function
---@param ... any
---@return integer pid
function timer.every(frames, f, ...) end

--- Starts a process that takes an object's fields to other numbers.
---@param object table
---@param targets table<any, number>
---@param frames integer
---@param curve? everett.Curve
---@return integer pid
function timer.tween(object, targets, frames, curve) end

return timer
