---@meta timer
-- luacheck: ignore 11 12 212 241

--- Doing something later, again, or over time.
local timer = {}

-- Section: timer

--- Makes a `for` loop that lasts for this many frames, as in `for t in timer.over(30) do`. The loop waits for the next
--- frame after each pass. `t` goes from `1 / frames` to 1, eased by the curve. A second variable counts the passes.
---@param frames integer
---@param curve? everett.Curve
---@return fun(): number, integer passes
---@nodiscard
function timer.over(frames, curve) end

--- Calls `f(...)` once, after a delay.
---@param frames integer
---@param f function
---@param ... any
---@return integer pid
function timer.after(frames, f, ...) end

--- Calls `f(...)` repeatedly, waiting before each call.
---@param frames integer
---@param f function
---@param ... any
---@return integer pid
function timer.every(frames, f, ...) end

--- Gradually changes some of an object's fields to the numbers in `targets`.
---@param object table
---@param targets table<any, number>
---@param frames integer
---@param curve? everett.Curve
---@return integer pid
function timer.tween(object, targets, frames, curve) end

return timer
