//! MOD, XM, S3M and IT songs, played once through at build time.
//!
//! [`load`] reads any of the four into one [`song::Song`]. [`timeline`] follows its jumps and speeds, which gives its
//! length and its loop before any sound is made, and has [`commands`] turn each format's own letters into shared
//! effects. [`player`] then plays those on a [`channel`] each.
//!
//! The reference is libopenmpt, which is C++ and so cannot be built for a browser with this crate. The one Rust player of
//! all four formats, xmrsplayer, works out a song's route as it loads, and as of 0.15 drops the row of a break that
//! shares a row with a jump.

mod adlib;
mod channel;
mod commands;
mod effect;
mod envelope;
mod filter;
mod lfo;
mod load;
mod notes;
mod player;
mod sampler;
mod song;
mod timeline;
mod voice;

use anyhow::{Context, Result};
use everett_audio::SAMPLE_RATE;

use super::pcm::Pcm;
use super::size::{Extent, Sides};

fn read_song(file: &[u8], extension: &str) -> Result<song::Song> {
    load::any(file).with_context(|| format!("it is not a whole {} song", extension.to_uppercase()))
}

pub fn read(file: &[u8], extension: &str) -> Result<Pcm> {
    let song = read_song(file, extension)?;
    let timeline = timeline::follow(&song)?;
    let mut pcm = Pcm::from_floats(player::play(&song, &timeline, |_| false).as_flattened(), 2);
    if timeline.loop_start < pcm.length() {
        pcm.set_loop(timeline.loop_start..pcm.length());
    }
    Ok(pcm)
}

pub fn measure(file: &[u8], extension: &str, sides: Sides) -> Result<Extent> {
    let song = read_song(file, extension)?;
    let timeline = timeline::follow(&song)?;
    // A difference of two steps of 16 bits outlasts rounding, and being turned down by half.
    let differ = |frames: &[[f32; 2]]| frames.iter().any(|[left, right]| (left - right).abs() > 2.0 / 32_768.0);
    let is_stereo = sides == Sides::AsDeclared || differ(&player::play(&song, &timeline, differ));
    Ok(Extent { frames: timeline.length as u64, rate: SAMPLE_RATE, is_stereo })
}
