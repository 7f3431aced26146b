---@meta transition
-- luacheck: ignore 11 12 212 241

---@alias everett.Transition "fade"|"iris"|"wipe"|"wave"

---@class everett.TransitionOptions
---@field frames? integer how long it takes to hide or to show; 20 by default
---@field color? integer what covers the picture; black by default
---@field curve? everett.Curve
---@field x? number the middle of an iris, on the screen
---@field y? number
---@field direction? "left"|"right"|"up"|"down" the way that a wipe moves

--- Going from one scene to the next.
local transition = {}

-- Section: transition

--- Freezes the game and covers its picture with a colour. It returns when the picture is covered.
---@param kind everett.Transition `"fade"`, `"iris"`, `"wipe"` or `"wave"`
---@param options? everett.TransitionOptions
function transition.hide(kind, options) end

--- Starts a process that uncovers the picture while the game runs.
---@param kind everett.Transition
---@param options? everett.TransitionOptions
---@return integer pid
function transition.show(kind, options) end

--- Covers the picture, and then uncovers whatever the game draws next.
---@param kind everett.Transition
---@param options? everett.TransitionOptions
---@return integer pid
function transition.switch(kind, options) end

--- Runs `f(...)` as `os.run` does, with a transition into its world and another out of it.
---@param kind everett.Transition
---@param f function
---@param ... any
---@return any result
function transition.run(kind, f, ...) end

return transition
