//! MOD, XM, S3M and IT songs, played once through at build time.
//!
//! [`load`] reads any of the four into one [`song::Song`]. [`timeline`] follows its jumps and speeds, which gives its
//! length and its loop before any sound is made, and has [`commands`] turn each format's own letters into shared
//! effects. [`player`] then plays those on a [`channel`] each.
//!
//! The reference is libopenmpt, and `scripts/compare-songs` holds this player against it. It is C++, and so cannot be
//! built for a browser with this crate. No Rust crate serves instead:
//!
//! - xmrsplayer, the only one with all four formats, fixes a song's route and timing as it loads, out of a caller's
//!   reach. As of 0.15 it drops the row of a break beside a jump, mistimes IT's tempo slides and S6x, and refuses a
//!   Soundtracker MOD with a control byte in a name.
//! - oxideav-mod 0.0.10 and oxideav-s3m 0.0.9 have no IT between them, and mod_player 0.1 has only MOD.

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
