//! Ogg, MP3 and FLAC files, which Symphonia reads.

use std::io::Cursor;

use anyhow::{Context, Result};
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream, ReadOnlySource};

use super::{Stream, explain};

pub fn open(file: &[u8], is_mp3: bool) -> Result<Stream<'_>> {
    let file = Cursor::new(file);
    // If it can seek, the MP3 reader guesses a missing length from the first frames, and may be several times out.
    let file: Box<dyn MediaSource> = if is_mp3 { Box::new(ReadOnlySource::new(file)) } else { Box::new(file) };
    let mut format = symphonia::default::get_probe()
        .probe(&Hint::new(), MediaSourceStream::new(file, Default::default()), Default::default(), Default::default())
        .map_err(explain)
        .context("it cannot be read as WAV, Ogg, MP3 or FLAC")?;

    let track = format.default_track(TrackType::Audio).context("it holds no sound")?.clone();
    let parameters = track.codec_params.as_ref().and_then(|codec| codec.audio()).context("it holds no sound")?.clone();
    let repeat = loop_tags(&mut *format, parameters.sample_rate.unwrap_or(0));
    let packets = std::iter::from_fn(move || format.next_packet().map_err(explain).transpose());
    let packets =
        Box::new(packets.filter(move |packet| !packet.as_ref().is_ok_and(|packet| packet.track_id != track.id)));
    Ok(Stream { parameters, frames: track.num_frames, ends_at_frames: false, packets, repeat, is_cut_short: false })
}

/// The usual convention in games: LOOPSTART, with LOOPLENGTH or LOOPEND.
fn loop_tags(format: &mut dyn FormatReader, rate: u32) -> Option<(u64, Option<u64>)> {
    let mut metadata = format.metadata();
    let revision = metadata.skip_to_latest()?;
    let tags = || revision.media.tags.iter().chain(revision.per_track.iter().flat_map(|track| &track.metadata.tags));
    let frames = |name: &str| {
        let tag = tags().find(|tag| tag.raw.key.replace(['_', '-'], "").eq_ignore_ascii_case(name))?;
        parse_frames(tag.raw.value.to_string().trim(), rate)
    };
    let (start, length, end) = (frames("LOOPSTART"), frames("LOOPLENGTH").filter(|&it| it > 0), frames("LOOPEND"));
    let end = length.map(|length| start.unwrap_or(0).saturating_add(length)).or(end.filter(|&end| end > 0));
    (start.is_some() || end.is_some()).then_some((start.unwrap_or(0), end))
}

/// A count of frames, or a time such as `1:02.5`.
fn parse_frames(text: &str, rate: u32) -> Option<u64> {
    let seconds = || text.split(':').try_fold(0.0, |sum, part| Some(sum * 60.0 + part.parse::<f64>().ok()?));
    text.parse().ok().or_else(|| Some((seconds()? * f64::from(rate)).round() as u64))
}
