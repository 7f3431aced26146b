---@meta _
-- luacheck: ignore 11 12 212 241
-- Sound.

--- One playing of a sound. Nothing happens to nil, or to a voice that has ended.
---@alias everett.Voice integer|"music"|nil

---@class everett.VoiceOptions
---@field volume? number 0 to 4
---@field pan? number -1 (left) to 1 (right)
---@field pitch? number the speed, 1/16 to 16: 2 is an octave up
---@field fade? integer the frames that the change takes

---@class everett.SoundOptions: everett.VoiceOptions
---@field loop? boolean whether it repeats until it is stopped; by default only music does

--- Sound, on 16 voices.
---@class everett.snd
snd = {}

-- Section: snd

--- Starts a sound. Its voice is an integer that names this playing of it.
---@param name string its path in sound/, less the extension, or a `[sound.NAME]` of cart.toml
---@param options? everett.SoundOptions
---@return integer voice
function snd.play(name, options) end -- native snd::play

--- Makes a sound this world's music, unless it is already.
---@param name string? nil stops the music
---@param options? everett.SoundOptions
---@return integer? voice
function snd.music(name, options) end -- native snd::music

--- Changes a voice's volume, pan or pitch.
---@param voice everett.Voice
---@param options everett.VoiceOptions
function snd.set(voice, options) end -- native snd::set

--- Ends a voice. With `"effects"` or no arguments, it ends all but the music.
---@param voice? everett.Voice|"effects"
---@param frames? integer to fade out over
function snd.stop(voice, frames) end -- native snd::stop

--- Holds a voice where it is.
---@param voice everett.Voice
function snd.pause(voice) end -- native snd::pause

--- Lets a paused voice go on.
---@param voice everett.Voice
function snd.resume(voice) end -- native snd::resume

--- Whether a voice has yet to end.
---@param voice everett.Voice
---@return boolean
---@nodiscard
function snd.playing(voice) end -- native snd::playing, read-only

--- How far a voice is into its sound, or nil once it has ended. A loop takes it back to the loop's start.
---@param voice everett.Voice
---@return number? seconds
---@nodiscard
function snd.position(voice) end -- native snd::position, read-only

--- A sound's length.
---@param name string
---@return number seconds
---@nodiscard
function snd.duration(name) end -- native snd::duration, read-only
