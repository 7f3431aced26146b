//! The console's sound: the mixer, and what it last gave.

use bytemuck::{Pod, Zeroable};
use everett_audio::{Backlog, FrameSamples, Mixer, Sound, Stream};
use everett_lua::Vm;

use crate::shared::prices;
use crate::shared::rom::Rom;

#[derive(Clone)]
pub(crate) struct Speaker {
    pub mixer: Mixer,
    stream: Stream,
    /// The last finished frame's samples, unless there is a backlog.
    frame: FrameSamples,
    /// Whether frames go to the backlog, and are not mixed. It is in no state.
    is_muted: bool,
    backlog: Backlog,
}

/// What a state holds of a speaker.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct SavedSpeaker {
    mixer: Mixer,
    stream: Stream,
    pub frame: FrameSamples,
}

impl Speaker {
    pub fn new() -> Speaker {
        let SavedSpeaker { mixer, stream, frame } = Zeroable::zeroed();
        Speaker { mixer, stream, frame, is_muted: false, backlog: Backlog::default() }
    }

    /// The same whether or not it has been muted.
    pub fn save(&self, rom: &Rom) -> SavedSpeaker {
        let mut copy = self.clone();
        copy.catch_up(rom);
        SavedSpeaker { mixer: copy.mixer, stream: copy.stream, frame: copy.frame }
    }

    pub fn load(&mut self, SavedSpeaker { mixer, stream, frame }: SavedSpeaker) {
        *self = Speaker { mixer, stream, frame, is_muted: self.is_muted, backlog: Backlog::default() };
    }

    /// The last finished frame's samples, unless they have yet to be mixed.
    pub fn frame(&self) -> Option<&FrameSamples> {
        self.backlog.is_empty().then_some(&self.frame)
    }

    pub fn mute(&mut self, rom: &Rom, is_muted: bool) {
        self.is_muted = is_muted;
        if !is_muted {
            self.catch_up(rom);
        }
    }

    /// Advances by a frame.
    pub fn mix(&mut self, vm: &mut Vm, rom: &Rom) {
        // Scripts may run millions of frames, and have nothing to play.
        if rom.sounds.is_empty() {
            return;
        }
        vm.charge(prices::MIX);
        if self.is_muted {
            self.mixer.skip(sounds(rom), &mut self.backlog);
        } else {
            self.mixer.mix(sounds(rom), &mut self.frame);
        }
    }

    /// See [`Mixer::enter_world`].
    pub fn enter_world(&mut self, rom: &Rom) -> Vec<u8> {
        self.mixer.refresh_voices(sounds(rom));
        self.mixer.enter_world()
    }

    /// Writes what to play for a tick, which has finished a frame or has not. A muted speaker may write nothing.
    pub fn tick(&mut self, rom: &Rom, finished: bool, out: &mut FrameSamples) {
        if !finished {
            self.catch_up(rom);
            *out = self.stream.late();
        } else if !self.is_muted {
            *out = self.stream.on_time(&self.frame);
        }
    }

    fn catch_up(&mut self, rom: &Rom) {
        if !self.backlog.is_empty() {
            self.mixer.catch_up(sounds(rom), &std::mem::take(&mut self.backlog), &mut self.frame);
            self.stream.on_time(&self.frame);
        }
    }
}

fn sounds<'a>(rom: &'a Rom) -> impl Fn(u32) -> Option<Sound<'a>> {
    |number| {
        let everett_cart::Sound { rate, channels, length, loop_start, loop_end, ref qoa } = *rom.sounds.get(number)?;
        Some(Sound { rate, channels, length, loop_start, loop_end, qoa })
    }
}
