//! The console's sound: the mixer, and what it last gave.

use bytemuck::{Pod, Zeroable};
use everett_audio::{FrameSamples, Mixer, Sound, Stream};
use everett_lua::Vm;

use crate::shared::rom::Rom;

/// The price of mixing a frame in which half of the voices are busy.
const MIX_STEPS: usize = 60_000;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Speaker {
    pub mixer: Mixer,
    pub stream: Stream,
    /// The last finished frame's samples.
    pub frame: FrameSamples,
}

impl Speaker {
    /// Advances by a frame.
    pub fn mix(&mut self, vm: &mut Vm, rom: &Rom) {
        // Scripts may run millions of frames, and have nothing to play.
        if rom.sounds.is_empty() {
            return;
        }
        vm.charge(MIX_STEPS);
        let sounds = |number| {
            let everett_cart::Sound { rate, channels, length, loop_start, loop_end, ref qoa } =
                *rom.sounds.get(number)?;
            Some(Sound { rate, channels, length, loop_start, loop_end, qoa })
        };
        self.mixer.mix(sounds, &mut self.frame);
    }

    /// What to play for a tick, which has finished a frame or has not.
    pub fn tick(&mut self, finished: bool) -> FrameSamples {
        if finished { self.stream.on_time(&self.frame) } else { self.stream.late() }
    }
}
