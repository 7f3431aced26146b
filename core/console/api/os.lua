---@meta _
-- luacheck: ignore 11 12 212 241
-- Processes, keys and worlds.

---@class everett.Buttons
---@field up boolean
---@field down boolean
---@field left boolean
---@field right boolean
---@field a boolean
---@field b boolean
---@field x boolean
---@field y boolean
---@field l boolean
---@field r boolean
---@field start boolean
---@field select boolean

--- Which buttons are held in this frame. It is read-only, and one that you keep never changes.
---@class everett.Pad: everett.Buttons
---@field dx integer -1 (left), 0 or 1 (right)
---@field dy integer -1 (up), 0 or 1 (down)
---@field lx number the left stick, from -1 (left) to 1 (right), if cart.toml says `sticks = true`
---@field ly number from -1 (up) to 1 (down)
---@field rx number the right stick
---@field ry number
---@field pressed everett.Buttons those that have just gone down
---@field released everett.Buttons those that have just gone up

---@class everett.MouseButtons
---@field left boolean
---@field right boolean
---@field middle boolean

--- The mouse in this frame, if cart.toml says `mouse = true`.
---@class everett.Mouse: everett.MouseButtons
---@field x integer
---@field y integer
---@field wheel integer the notches that it has turned in this frame, away from the player
---@field pressed everett.MouseButtons those that have just gone down
---@field released everett.MouseButtons those that have just gone up

--- Keys by their place on a US keyboard, such as `w`, `["1"]`, `space` and `lshift`.
---@class everett.Keys
---@field [string] boolean

--- The keys that are held in this frame, if cart.toml says `keyboard = true`.
---@class everett.Keyboard: everett.Keys
---@field pressed everett.Keys those that have just gone down
---@field released everett.Keys those that have just gone up
---@field repeated everett.Keys those that have just gone down, and again and again while the last of them is held
---@field text string the UTF-8 that was typed in this frame, in the player's own layout

--- Processes, keys and worlds. In each frame every process runs once, in pid order, until it blocks.
---@class everett.os
os = {}

-- Section: os

--- Starts a process that calls `f(...)`, and returns its pid. It first runs later in this frame.
---@param f function
---@param ... any
---@return integer pid
function os.thread(f, ...) end -- native os::thread

--- Publishes pairs of a key and a value, for the next frame to read, and blocks until then. A nil value is skipped, and
--- a missing one is an error. The key `"gfx"` draws a table, `"sound"` plays a sound, and `"done"` ends the world with
--- that result.
---@param key? any anything but nil and NaN
---@param value? any
---@param ... any more pairs
function os.write(key, value, ...) end -- native os::write

--- Publishes pairs as `os.write` does, without blocking.
---@param key any
---@param value any
---@param ... any more pairs
function os.post(key, value, ...) end -- native os::post

--- Every value written to the key in the previous frame, in write order, as a list that is an error to change. It takes
--- constant time. The key `"controller"` has the four pads.
---@param key any
---@return any[]
---@overload fun(key: "controller"): everett.Pad[]
---@nodiscard
function os.read(key) end -- native os::read, read-only

--- The first value written to the key in the previous frame, or else the default.
--- The key `"controller"` gives pad 1, `"mouse"` the mouse, and `"keyboard"` the keyboard.
---@param key any
---@param default? any
---@return any
---@overload fun(key: "controller"): everett.Pad
---@overload fun(key: "mouse"): everett.Mouse
---@overload fun(key: "keyboard"): everett.Keyboard
---@nodiscard
function os.read1(key, default) end -- native os::read1, read-only

--- A fresh list of the tables written to the key in the previous frame whose `x` and `y` are within `r` of a point, in
--- write order. The first call for a key in a frame sorts them into a grid by where they are at that moment, and later
--- calls look only at the cells in reach.
---@param key any
---@param x number
---@param y number
---@param r number
---@return any[]
---@nodiscard
function os.near(key, x, y, r) end -- native near::near, read-only as near::near_without_caching

--- Puts a value in the mailbox of a process of this world, where it stays until that process takes it or ends. A nil
--- value is skipped.
---@param pid integer
---@param value any
---@return boolean is_there whether the process has yet to end
function os.send(pid, value) end -- native mail::send

--- Takes all that was sent to this process before this frame, however long it slept, as a list in the order of sending
--- that is an error to change. It does not block.
---@return any[]
function os.receive() end -- native mail::receive

--- Blocks for a whole number of frames. With 0 or fewer it returns at once.
---@param frames integer
function os.wait(frames) end -- native os::wait

--- Publishes the pairs and ends this process, closing its `<close>` variables. Its children live on.
---@param key? any
---@param value? any
---@param ... any more pairs
function os.exit(key, value, ...) end -- native os::exit

--- Ends a process of this world, if it is there, closing its `<close>` variables. What it has written stands. An error
--- in closing is raised in the caller.
---@param pid integer
function os.kill(pid) end -- native os::kill

--- Suspends this world, and runs `f(...)` as process 1 of a new one: a scene, a play or a pause menu.
---@param f function
---@param ... any
---@return any result what `f` returns, or the first value written to `"done"`
function os.run(f, ...) end -- native os::run

--- This process's pid. Each world counts them from 1.
---@return integer
---@nodiscard
function os.pid() end -- native os::pid

--- Names this process for the inspector and the debugger, in place of its function's name.
---@param text string
function os.name(text) end -- native os::name

--- This world's frame, from 0.
---@return integer
---@nodiscard
function os.frame() end -- native os::frame, read-only

--- This world's time in seconds: its frame divided by 60.
---@return number
---@nodiscard
function os.clock() end -- native os::clock, read-only

--- This world's time in whole seconds.
---@return integer
---@nodiscard
function os.time() end -- native os::time, read-only

--- The bytes of one of the game's files, or else nil and a message.
---@param path string under data/, such as `"data/items.json"`
---@return string?
---@return string?
---@nodiscard
function os.file(path) end -- native os::file, read-only

--- Gives the keyboard, even to a game that has not asked for it. Call it in each frame in which a text field is open.
--- From the next frame on, the keys that type press no buttons, and a phone offers its own keyboard.
---@return everett.Keyboard
function os.typing() end -- native keyboard::typing

--- Runs a pad's motors, in place of any earlier rumble.
---@param pad integer 1 to 4
---@param frames integer up to 600; 0 stops them
---@param strong? number 0 to 1, and 1 by default
---@param weak? number as `strong` by default
function os.rumble(pad, frames, strong, weak) end -- native controls::rumble
