//! WAV, Ogg Vorbis, MP3 and FLAC.

mod container;
mod downmix;
mod wav;

use std::io::ErrorKind;
use std::ops::ControlFlow;

use anyhow::{Context, Result, anyhow, ensure};
use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::errors::Error;
use symphonia::core::packet::Packet;

use super::check_length;
use super::pcm::Pcm;
use super::size::{Extent, Sides};

/// The rates that a recording may have, in samples a second.
const MIN_RATE: u32 = 1000;
const MAX_RATE: u32 = 384_000;

const CUT_SHORT: &str = "the file is cut short";

/// A file whose header has been read.
struct Stream<'a> {
    parameters: AudioCodecParameters,
    /// If the header says.
    frames: Option<u64>,
    /// Whether the last packet is padded past `frames`.
    ends_at_frames: bool,
    packets: Box<dyn Iterator<Item = Result<Packet>> + 'a>,
    /// The frame where the maker's loop starts and, unless it runs to the end, the frame after it.
    repeat: Option<(u64, Option<u64>)>,
    /// Whether the header promised more than `frames`.
    is_cut_short: bool,
}

pub fn read(file: &[u8], extension: &str, warnings: &mut Vec<String>) -> Result<Pcm> {
    let (stream, rate) = open(file, extension)?;
    let Stream { frames, ends_at_frames, repeat, is_cut_short, .. } = stream;
    let mut samples = Vec::new();
    decode(stream, rate, |more| {
        samples.extend_from_slice(more);
        ControlFlow::Continue(())
    })?;
    ensure!(samples.len() as u64 >= frames.unwrap_or(0), CUT_SHORT);
    if let Some(frames) = frames.filter(|_| ends_at_frames) {
        samples.truncate(frames as usize);
    }

    let mut pcm = Pcm::new(samples.into_flattened(), 2, rate);
    let length = pcm.length() as u64;
    if is_cut_short {
        let seconds = length as f64 / f64::from(rate);
        warnings.push(format!("is shorter than its header says, and ends after {seconds:.2} seconds"));
    }
    // Editors disagree by one over whether a loop's last frame is counted.
    match repeat.map(|(start, end)| (start, end.filter(|&end| end != length + 1).unwrap_or(length))) {
        Some((0, end)) if end == length => {}
        Some((start, end)) if start < end && end <= length => pcm.set_loop(start as usize..end as usize),
        Some((start, end)) => warnings.push(format!(
            "has a loop from sample {start} to {end}, which is not within its {length} samples, so all of it loops"
        )),
        None => {}
    }
    Ok(pcm)
}

pub fn measure(file: &[u8], extension: &str, sides: Sides) -> Result<Extent> {
    let (stream, rate) = open(file, extension)?;
    let mut is_stereo = stream.parameters.channels.as_ref().is_none_or(|channels| channels.count() > 1);
    let frames = match stream.frames {
        Some(frames) => frames,
        None => stream.packets.map(|packet| Ok(packet?.dur.get())).sum::<Result<u64>>()?,
    };
    check_length(frames, rate)?;
    if is_stereo && sides == Sides::AsHeard {
        decode(open(file, extension)?.0, rate, |samples| {
            is_stereo = samples.iter().any(|[left, right]| left != right);
            if is_stereo { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
    }
    Ok(Extent { frames, rate, is_stereo })
}

/// With its rate.
fn open<'a>(file: &'a [u8], extension: &str) -> Result<(Stream<'a>, u32)> {
    let stream = wav::open(file).unwrap_or_else(|| container::open(file, extension == "mp3"))?;
    let rate = stream.parameters.sample_rate.unwrap_or(0);
    ensure!((MIN_RATE..=MAX_RATE).contains(&rate), "its rate is {rate} Hz, outside {MIN_RATE} to {MAX_RATE}");
    let frames = stream.frames.unwrap_or(0);
    check_length(frames, rate).with_context(|| format!("it lasts {} seconds", frames / u64::from(rate)))?;
    Ok((stream, rate))
}

/// Hands over each packet as stereo.
fn decode(stream: Stream, rate: u32, mut take: impl FnMut(&[[i16; 2]]) -> ControlFlow<()>) -> Result<()> {
    let mut decoder = symphonia::default::get_codecs()
        .make_audio_decoder(&stream.parameters, &Default::default())
        .context("its encoding is not PCM, ADPCM, Vorbis, MP3 or FLAC")?;
    let (mut decoded, mut stereo, mut frames) = (Vec::<f32>::new(), Vec::new(), 0);
    for packet in stream.packets {
        let audio = decoder.decode(&packet?).map_err(explain)?;
        ensure!(audio.spec().rate() == rate, "its rate changes part of the way through");
        let shares = downmix::shares(audio.spec().channels());
        ensure!(!shares.is_empty(), "it has no channels");
        decoded.resize(audio.samples_interleaved(), 0.0);
        audio.copy_to_slice_interleaved(&mut decoded);
        stereo.clear();
        stereo.extend(decoded.chunks(shares.len()).map(|speakers| {
            let side =
                |side: usize| speakers.iter().zip(&shares).map(|(sample, share)| sample * share[side]).sum::<f32>();
            [0, 1].map(|index| (side(index) * 32_768.0).round() as i16)
        }));
        frames += stereo.len() as u64;
        check_length(frames, rate)?;
        if take(&stereo).is_break() {
            break;
        }
    }
    Ok(())
}

fn explain(error: Error) -> anyhow::Error {
    match error {
        Error::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => anyhow!(CUT_SHORT),
        Error::ResetRequired => anyhow!("it is several recordings joined end to end"),
        other => other.into(),
    }
}
