//! The voices, and what a game does with them.

use std::cmp::Reverse;

use bytemuck::{Pod, Zeroable};

use crate::limiter::Limiter;
use crate::voice::{Flag, Voice};
use crate::{Control, FRAME_SAMPLES, FrameSamples, Options, Sound, VOICES};

/// Names one playing of a sound. Once that has ended, and while its world is suspended, calls with it do nothing.
///
/// Handles count up from 1, and any number is safe to pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Handle(pub u32);

impl Handle {
    /// Names nothing.
    pub const NONE: Self = Self(0);
}

/// The whole state of the console's sound. Save it with [`bytemuck::bytes_of`].
///
/// Calls take effect at the start of the next [`Mixer::mix`], and none of them clicks. Sounds are named by number, and
/// only `mix` looks the numbers up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Mixer {
    pub(crate) voices: [Voice; VOICES],
    /// For each voice, what it was playing when it was cut off in this frame. The next mix fades that out.
    tails: [Voice; VOICES],
    /// It outlasts music that plays to its end, which tells that apart from music that was stopped.
    pub(crate) music: Handle,
    newest: Handle,
    pub(crate) limiter: Limiter,
}

impl Default for Mixer {
    fn default() -> Self {
        Self::zeroed()
    }
}

impl Mixer {
    /// Starts a sound effect.
    ///
    /// When every voice is busy it takes one that is fading out, or else the oldest that does not loop, or else the
    /// oldest. It never takes the music's.
    pub fn play(&mut self, sound: u32, options: Options) -> Handle {
        let slot = self.free_slot().unwrap_or_else(|| self.steal());
        self.newest = Handle(self.newest.0.checked_add(1).unwrap_or(1));
        self.voices[slot] = Voice::new(self.newest, sound, options);
        self.newest
    }

    /// Makes a sound the music. The old music fades out as the new fades in.
    ///
    /// If it is the music already, it goes on from where it is, unpaused, and glides to the options.
    pub fn play_music(&mut self, sound: u32, options: Options) -> Handle {
        let music = self.music;
        match self.slot_of(music).filter(|&slot| self.voices[slot].sound == sound) {
            Some(slot) => {
                self.voices[slot].set_flag(Flag::Looping, options.looping);
                self.set(music, Control::Volume, options.volume, options.fade_frames);
                self.set(music, Control::Pan, options.pan, options.fade_frames);
                self.set(music, Control::Pitch, options.pitch, options.fade_frames);
                self.set_paused(music, false);
            }
            None => {
                self.stop(music, options.fade_frames);
                self.music = self.play(sound, options);
            }
        }
        self.music
    }

    /// The music's handle, by which to stop, pause or change it. It is stale when there is no music.
    pub fn music(&self) -> Handle {
        self.music
    }

    /// The number of the sound that a handle is playing, even if that is paused or fading out.
    pub fn sound(&self, handle: Handle) -> Option<u32> {
        self.slot_of(handle).map(|slot| self.voices[slot].sound)
    }

    /// The sample of that sound which it has reached.
    pub fn position(&self, handle: Handle) -> Option<u32> {
        self.slot_of(handle).map(|slot| self.voices[slot].reader.position())
    }

    /// Whether [`Mixer::sound`] has an answer.
    pub fn is_playing(&self, handle: Handle) -> bool {
        self.slot_of(handle).is_some()
    }

    /// Takes a control to a value, in a straight line over some frames. A fade to the end keeps its volume.
    pub fn set(&mut self, handle: Handle, control: Control, value: i32, frames: u32) {
        let Some(voice) = self.slot_of(handle).map(|slot| &mut self.voices[slot]) else { return };
        if control != Control::Volume || !voice.is(Flag::Stopping) {
            voice.set(control, value, frames);
        }
    }

    /// Holds a sound and its glides where they are, or lets them go on. Pausing a fade to the end ends it.
    pub fn set_paused(&mut self, handle: Handle, paused: bool) {
        let Some(slot) = self.slot_of(handle) else { return };
        if paused && self.voices[slot].is(Flag::Stopping) {
            self.cut(slot);
            return;
        }
        if paused {
            self.silence(slot);
        }
        self.voices[slot].set_flag(Flag::Paused, paused);
    }

    /// Ends a sound, after a fade of some frames. Stopping it again can hasten the end, but not put it off.
    pub fn stop(&mut self, handle: Handle, fade_frames: u32) {
        let Some(slot) = self.slot_of(handle) else { return };
        if handle == self.music {
            self.music = Handle::NONE;
        }
        let voice = &mut self.voices[slot];
        if fade_frames == 0 || voice.is(Flag::Paused) {
            self.cut(slot);
        } else if !voice.is(Flag::Stopping) || fade_frames < voice.controls[Control::Volume as usize].frames_left {
            voice.stop(fade_frames);
        }
    }

    /// Stops everything but the music.
    pub fn stop_effects(&mut self, fade_frames: u32) {
        for handle in self.voices.map(|voice| voice.handle) {
            if handle != self.music {
                self.stop(handle, fade_frames);
            }
        }
    }

    /// Advances by one frame and writes its samples. A voice whose number `sounds` does not know ends.
    pub fn mix<'a>(&mut self, sounds: impl Fn(u32) -> Option<Sound<'a>>, frame: &mut FrameSamples) {
        let mut bus = [[0; 2]; FRAME_SAMPLES];
        self.for_each_playing(sounds, |voice, sound| voice.mix(sound, &mut bus));
        self.limiter.apply(&bus, frame);
    }

    /// The voices and tails that are not free.
    pub(crate) fn busy_voices(&mut self) -> impl Iterator<Item = &mut Voice> {
        self.voices.iter_mut().chain(&mut self.tails).filter(|voice| !voice.is_free())
    }

    pub(crate) fn for_each_playing<'a>(
        &mut self,
        sounds: impl Fn(u32) -> Option<Sound<'a>>,
        mut play: impl FnMut(&mut Voice, &Sound),
    ) {
        self.busy_voices().filter(|voice| !voice.is(Flag::Paused)).for_each(|voice| match sounds(voice.sound) {
            Some(sound) => play(voice, &sound),
            None => *voice = Voice::zeroed(),
        });
    }

    pub(crate) fn slot_of(&self, handle: Handle) -> Option<usize> {
        self.voices.iter().position(|voice| !voice.is_free() && voice.handle == handle)
    }

    pub(crate) fn free_slot(&self) -> Option<usize> {
        self.voices.iter().position(Voice::is_free)
    }

    /// Frees the busy voice that will be missed least, and returns its slot.
    pub(crate) fn steal(&mut self) -> usize {
        let worth = |&slot: &usize| {
            let voice = &self.voices[slot];
            let age = self.newest.0.wrapping_sub(voice.handle.0);
            (voice.handle == self.music, !voice.is(Flag::Stopping), voice.is(Flag::Looping), Reverse(age))
        };
        let slot = (0..VOICES).filter(|&slot| !self.voices[slot].is_free()).min_by_key(worth).unwrap_or(0);
        self.cut(slot);
        slot
    }

    /// Frees a voice at once, and returns what it held.
    pub(crate) fn cut(&mut self, slot: usize) -> Voice {
        self.silence(slot);
        std::mem::replace(&mut self.voices[slot], Voice::zeroed())
    }

    /// Only a voice that has been mixed leaves a tail, so each slot leaves at most one between mixes.
    fn silence(&mut self, slot: usize) {
        if let Some(tail) = self.voices[slot].silence() {
            self.tails[slot] = tail;
        }
    }
}
