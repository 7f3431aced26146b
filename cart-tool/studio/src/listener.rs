//! Plays the sound that the maker is working on.

use std::sync::Arc;

use everett_audio::FrameSamples;
use everett_project::editing::Samples;

/// One sound at a time.
#[derive(Default)]
pub struct Listener {
    sound: Option<Arc<Samples>>,
    position: usize,
    loops: bool,
}

impl Listener {
    pub fn play(&mut self, sound: Arc<Samples>, position: usize, loops: bool) {
        *self = Self { sound: Some(sound), position, loops };
    }

    pub fn stop(&mut self) {
        self.sound = None;
    }

    pub fn is_playing(&self) -> bool {
        self.sound.is_some()
    }

    /// The next sample of a sound, if it is the one that is playing.
    pub fn position_in(&self, sound: &Arc<Samples>) -> Option<usize> {
        self.sound.as_ref().filter(|playing| Arc::ptr_eq(playing, sound)).map(|_| self.position)
    }

    /// Adds a tick of it to what else is heard.
    pub fn mix(&mut self, out: &mut FrameSamples) {
        let Some(sound) = self.sound.clone() else { return };
        for pair in out {
            if self.loops && self.position >= sound.repeat.end {
                self.position = sound.repeat.start;
            }
            let Some(sample) = sound.samples.get(self.position) else { return self.stop() };
            *pair = [0, 1].map(|side| pair[side].saturating_add(sample[side]));
            self.position += 1;
        }
    }
}
