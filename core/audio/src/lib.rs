//! Everett's sound: a [`Mixer`] of 16 voices that gives the same samples on every machine.
//!
//! The arithmetic is all in integers. Each voice decodes its [`Sound`] as it plays and keeps the decoder's few words
//! itself, so there is no cache: the mixer is one [`bytemuck::Pod`] value, whose bytes may be saved at any moment and
//! whose every bit pattern is safe to play.
//!
//! A console calls [`Mixer::mix`] once for each finished frame, and hashes those samples. What it gives the frontend
//! each tick goes through a [`Stream`], which covers the ticks that finish no frame. A replay that nobody hears calls
//! [`Mixer::skip`] instead.
//!
//! ```
//! use everett_audio::{FRAME_SAMPLES, Mixer, ONE, Options, Sound, qoa};
//!
//! let square: Vec<i16> = (0..4800).map(|i| if i / 50 % 2 == 0 { 8000 } else { -8000 }).collect();
//! let qoa = qoa::encode(&square, 1, 48_000);
//! let sounds = [Sound { rate: 48_000, channels: 1, length: 4800, loop_start: 0, loop_end: 4800, qoa: &qoa }];
//!
//! let mut mixer = Mixer::default();
//! let beep = mixer.play(0, Options { pan: -ONE, ..Options::EFFECT });
//! let mut frame = [[0; 2]; FRAME_SAMPLES];
//! mixer.mix(|number| sounds.get(number as usize).copied(), &mut frame);
//!
//! assert!(mixer.is_playing(beep));
//! assert!(frame.iter().any(|[left, _]| *left > 7000) && frame.iter().all(|[_, right]| *right == 0));
//! ```

mod backlog;
mod control;
mod limiter;
mod mixer;
pub mod qoa;
mod reader;
mod stream;
mod voice;
mod worlds;

pub use backlog::Backlog;
pub use control::{Control, Options};
pub use mixer::{Handle, Mixer};
pub use reader::Sound;
pub use stream::Stream;

/// Samples a second, in each channel of the output.
pub const SAMPLE_RATE: u32 = 48_000;

/// Samples in each channel of a sixtieth of a second.
pub const FRAME_SAMPLES: usize = 800;

/// How many sounds play at once, the music included.
pub const VOICES: usize = 16;

/// 1.0 in the 16.16 fixed point of volume, pan and pitch.
pub const ONE: i32 = 1 << 16;

/// One frame's samples, left then right.
pub type FrameSamples = [[i16; 2]; FRAME_SAMPLES];

/// How long a sudden change of level takes: 5 ms is too slow to click and too quick to hear as a fade.
const RAMP_SAMPLES: usize = 240;

/// The point `step / steps` of the way from one value to another.
fn between(from: i32, to: i32, step: usize, steps: usize) -> i32 {
    (i64::from(from) + (i64::from(to) - i64::from(from)) * step as i64 / steps as i64) as i32
}

/// Multiplies by a 16.16 gain. It rounds towards zero, so that quiet sounds gain no offset.
fn scaled(sample: i32, gain: i32) -> i32 {
    (i64::from(sample) * i64::from(gain) / i64::from(ONE)) as i32
}
