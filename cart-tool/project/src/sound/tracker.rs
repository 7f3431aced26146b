//! MOD, XM, S3M and IT songs, played once through at build time.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow};
use everett_audio::SAMPLE_RATE;
use xmrs::core::fixed::units::Amplification;
use xmrs::core::module::Module;
use xmrsplayer::prelude::XmrsPlayer;

use super::check_length;
use super::pcm::Pcm;

/// The player clips, so it plays this many times too quietly, and the song is then turned up as far as it fits.
const HEADROOM: i16 = 2;

pub fn read(file: &[u8], extension: &str) -> Result<Pcm> {
    let load = match extension {
        "xm" => Module::load_xm,
        "s3m" => Module::load_s3m,
        "it" => Module::load_it,
        // People call every kind of song a mod.
        _ => Module::load,
    };
    let module = load(file).map_err(|cause| anyhow!("it is not a whole {} song: {cause}", extension.to_uppercase()))?;

    let mut player = XmrsPlayer::new(&module, SAMPLE_RATE, 0);
    check_length((player.duration_seconds() * f64::from(SAMPLE_RATE)).round() as u64, SAMPLE_RATE)?;
    player.set_max_loop_count(1);
    player.set_amplification(Amplification::from_raw_q4_12(player.amplification().raw_q4_12() / HEADROOM));

    let mut samples = Vec::new();
    let mut row_starts = BTreeMap::new();
    while let Some((left, right)) = player.sample(true) {
        row_starts.entry(player.timeline_index()).or_insert(samples.len() / 2);
        samples.extend([left, right]);
        check_length(samples.len() as u64 / 2, SAMPLE_RATE)?;
    }

    let mut pcm = Pcm::new(samples, 2, SAMPLE_RATE);
    pcm.amplify(HEADROOM.into());
    // The player stops on the first row that it would have played again.
    if let Some(&start) = row_starts.get(&player.timeline_index()) {
        pcm.set_loop(start..pcm.length());
    }
    Ok(pcm)
}
