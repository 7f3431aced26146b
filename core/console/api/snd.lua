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

--- Starts a sound, and returns its voice.
---@param name string its path in sound/ without the extension, or the NAME of a `[sound.NAME]` in cart.toml
---@param options? everett.SoundOptions
---@return integer voice
function snd.play(name, options) end -- native snd::play

--- Starts a sound as this world's music. If it is already the music, it keeps playing.
---@param name string? nil stops the music
---@param options? everett.SoundOptions
---@return integer? voice
function snd.music(name, options) end -- native snd::music

--- Changes the volume, pan or pitch of a sound that is playing.
---@param voice everett.Voice
---@param options everett.VoiceOptions
function snd.set(voice, options) end -- native snd::set

--- Stops a voice. With `"effects"` or no arguments, it stops everything except the music.
---@param voice? everett.Voice|"effects"
---@param frames? integer how long it takes to fade out
function snd.stop(voice, frames) end -- native snd::stop

--- Pauses a voice.
---@param voice everett.Voice
function snd.pause(voice) end -- native snd::pause

--- Continues a paused voice.
---@param voice everett.Voice
function snd.resume(voice) end -- native snd::resume

--- Returns true until a voice has ended.
---@param voice everett.Voice
---@return boolean
---@nodiscard
function snd.playing(voice) end -- native snd::playing, read-only

--- Returns how many seconds into its sound a voice is, or nil if it has ended. When the sound loops, this goes back to
--- the start of the loop.
---@param voice everett.Voice
---@return number? seconds
---@nodiscard
function snd.position(voice) end -- native snd::position, read-only

--- Returns a sound's length in seconds.
---@param name string
---@return number seconds
---@nodiscard
function snd.duration(name) end -- native snd::duration, read-only
