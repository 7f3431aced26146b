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

--- Starts a new process that calls `f(...)`, and returns its pid. The process first runs later in this frame.
---@param f function
---@param ... any
---@return integer pid
function os.thread(f, ...) end -- native os::thread

--- Writes a value to a key, and then waits for the next frame, in which any process can read it. With no arguments it
--- only waits. A nil value is skipped, but leaving a value out is an error. The key `"gfx"` draws a table, `"sound"`
--- plays a sound, and `"done"` ends the world with that result.
---@param key? any any value except nil and NaN
---@param value? any
---@param ... any more keys and values
function os.write(key, value, ...) end -- native os::write

--- Writes a value to a key as `os.write` does, but does not wait for the next frame.
---@param key any
---@param value any
---@param ... any more keys and values
function os.post(key, value, ...) end -- native os::post

--- Returns a read-only list of all the values that were written to a key in the previous frame, in the order of
--- writing. It is fast however long the list is. The key `"controller"` gives the four pads.
---@param key any
---@return any[]
---@overload fun(key: "controller"): everett.Pad[]
---@nodiscard
function os.read(key) end -- native os::read, read-only

--- Returns the first value that was written to a key in the previous frame, or `default` if there was none. The key
--- `"controller"` gives pad 1, `"mouse"` the mouse, and `"keyboard"` the keyboard.
---@param key any
---@param default? any
---@return any
---@overload fun(key: "controller"): everett.Pad
---@overload fun(key: "mouse"): everett.Mouse
---@overload fun(key: "keyboard"): everett.Keyboard
---@nodiscard
function os.read1(key, default) end -- native os::read1, read-only

--- Like `os.read`, but returns a new list of only the tables whose `x` and `y` are within `r` of a point. It stays fast
--- in a crowd, because the first call for a key in each frame sorts the tables into a grid by their positions at that
--- moment.
---@param key any
---@param x number
---@param y number
---@param r number
---@return any[]
---@nodiscard
function os.near(key, x, y, r) end -- native near::near, read-only as near::near_without_caching

--- Puts a value in the mailbox of a process in this world. It stays there until that process receives it or ends. A nil
--- value is skipped.
---@param pid integer
---@param value any
---@return boolean is_there false if the process has ended
function os.send(pid, value) end -- native mail::send

--- Takes the values that were sent to this process before this frame, and returns them as a read-only list, oldest
--- first. It does not wait for one to arrive.
---@return any[]
function os.receive() end -- native mail::receive

--- Waits for a whole number of frames. With 0 or fewer, it returns immediately.
---@param frames integer
function os.wait(frames) end -- native os::wait

--- Ends this process, after writing any keys and values as `os.post` does. Its `<close>` variables are closed, and the
--- processes that it started carry on.
---@param key? any
---@param value? any
---@param ... any more keys and values
function os.exit(key, value, ...) end -- native os::exit

--- Ends a process in this world, if it is still running. The values that it has already written can still be read. Its
--- `<close>` variables are closed, and any error from that is raised in the caller.
---@param pid integer
function os.kill(pid) end -- native os::kill

--- Runs a scene, such as a level or a pause menu. It freezes this world, runs `f(...)` as the first process of a new
--- one, and returns when that world ends. It ends when `f` returns a value, even nil. If `f` returns nothing, it lasts
--- as long as its other processes.
---@param f function
---@param ... any
---@return any result what `f` returns, or the first value written to `"done"`
function os.run(f, ...) end -- native os::run

--- Returns the number of this process. Each world numbers its processes from 1.
---@return integer
---@nodiscard
function os.pid() end -- native os::pid

--- Sets the name that the inspector and the debugger show for this process. Otherwise they use its function's name.
---@param text string
function os.name(text) end -- native os::name

--- Returns the number of this world's current frame, counting from 0.
---@return integer
---@nodiscard
function os.frame() end -- native os::frame, read-only

--- Returns how many seconds this world has run for, which is its frame divided by 60.
---@return number
---@nodiscard
function os.clock() end -- native os::clock, read-only

--- Returns how many whole seconds this world has run for. It is not the time of day.
---@return integer
---@nodiscard
function os.time() end -- native os::time, read-only

--- Returns the contents of a file in the game's data/ folder as a string. If there is no such file, it returns nil and
--- a message.
---@param path string the whole path, such as `"data/items.json"`
---@return string?
---@return string?
---@nodiscard
function os.file(path) end -- native os::file, read-only

--- Returns the keyboard for a text field, even in a game that has not asked for the keyboard. Call it in every frame
--- while the field is open. From the next frame, keys that type text stop pressing the pads' buttons, and a phone shows
--- its keyboard.
---@return everett.Keyboard
function os.typing() end -- native keyboard::typing

--- Makes a gamepad vibrate, replacing any earlier rumble.
---@param pad integer 1 to 4
---@param frames integer up to 600, or 0 to stop
---@param strong? number the power of the strong motor, from 0 to 1, and 1 by default
---@param weak? number the power of the weak motor, the same as `strong` by default
function os.rumble(pad, frames, strong, weak) end -- native controls::rumble
