//! Sound belongs to a world. A suspended world's voices leave the mixer, so worlds nest to any depth and each has all
//! the voices.

use bytemuck::{bytes_of, pod_read_unaligned};

use crate::voice::{Flag, Voice};
use crate::{Handle, Mixer, VOICES};

impl Mixer {
    /// Suspends the present world's sound effects, for a new world that inherits its music. Sounds that are fading to
    /// their end go on doing so.
    ///
    /// Keep the bytes with the suspended world, where they are saved with it, and give them to
    /// [`Mixer::leave_world`]. There are four, and 176 more for each sound that was playing.
    pub fn enter_world(&mut self) -> Vec<u8> {
        let mut suspended = bytes_of(&self.music).to_vec();
        for slot in 0..VOICES {
            let mut voice = self.voices[slot];
            if voice.is_free() || voice.is(Flag::Stopping) {
                continue;
            }
            if voice.handle != self.music {
                self.cut(slot);
            }
            voice.silence();
            suspended.extend(bytes_of(&voice));
        }
        suspended
    }

    /// Returns to the world that [`Mixer::enter_world`] suspended. Any bytes are safe, and none stand for a world
    /// with no sound.
    ///
    /// The ending world's loops and paused sounds stop, and its other effects play out. Inherited music that it left
    /// playing goes on unbroken, with its old volume, pan, pitch and pause. If it stopped or replaced the music, the
    /// old music resumes from where it was on entry.
    pub fn leave_world(&mut self, suspended: &[u8]) {
        let (music, voices) = suspended.split_at_checked(size_of::<Handle>()).unwrap_or((&[0; 4], &[]));
        let music: Handle = pod_read_unaligned(music);
        let voices = voices.chunks_exact(size_of::<Voice>()).take(VOICES).map(pod_read_unaligned::<Voice>);
        let mut voices: Vec<Voice> = voices.collect();

        let has_kept_music = self.music == music;
        for slot in 0..VOICES {
            let voice = &self.voices[slot];
            let is_music = voice.handle == self.music || voice.handle == music;
            let would_linger = voice.is(Flag::Paused) || voice.is(Flag::Looping) && !voice.is(Flag::Stopping);
            let must_end = if is_music { !has_kept_music } else { would_linger };
            if must_end {
                self.cut(slot);
            }
        }
        self.music = music;
        if has_kept_music && let Some(index) = voices.iter().position(|voice| voice.handle == music) {
            self.restore_settings(&voices.remove(index));
        }

        // All the room is made first, or one returning voice could take the place of another.
        let busy = self.voices.iter().filter(|voice| !voice.is_free()).count();
        for _ in VOICES..busy + voices.len() {
            self.steal();
        }
        for (free, voice) in self.voices.iter_mut().filter(|voice| voice.is_free()).zip(voices) {
            *free = voice;
        }
    }

    fn restore_settings(&mut self, then: &Voice) {
        let Some(slot) = self.slot_of(then.handle) else { return };
        let now = &mut self.voices[slot];
        for (now, then) in now.controls.iter_mut().zip(then.controls) {
            // A glide that the inner world let run is not run again.
            if now.target != then.target {
                *now = then;
            }
        }
        now.set_flag(Flag::Looping, then.is(Flag::Looping));
        self.set_paused(then.handle, then.is(Flag::Paused));
    }
}
