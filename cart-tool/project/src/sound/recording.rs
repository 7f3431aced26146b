//! WAV, Ogg Vorbis, MP3 and FLAC.

use std::f32::consts::FRAC_1_SQRT_2;
use std::io::{Cursor, ErrorKind};

use anyhow::{Context, Result, anyhow, ensure};
use symphonia::core::audio::{Channels, Position};
use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::formats::probe::Hint;
use symphonia::core::io::{MediaSource, MediaSourceStream, ReadOnlySource};

use super::check_length;
use super::pcm::Pcm;

/// The rates that a recording may have, in samples a second.
const MIN_RATE: u32 = 1000;
const MAX_RATE: u32 = 384_000;

const CUT_SHORT: &str = "the file is cut short";

pub fn read(file: Vec<u8>, extension: &str) -> Result<Pcm> {
    let file = Cursor::new(file);
    // If it can seek, the MP3 reader guesses a missing length from the first frames, and may be several times out.
    let file: Box<dyn MediaSource> =
        if extension == "mp3" { Box::new(ReadOnlySource::new(file)) } else { Box::new(file) };
    let stream = MediaSourceStream::new(file, Default::default());
    let mut format = symphonia::default::get_probe()
        .probe(Hint::new().with_extension(extension), stream, Default::default(), Default::default())
        .map_err(explain)
        .context("it cannot be read as WAV, Ogg, MP3 or FLAC")?;

    let track = format.default_track(TrackType::Audio).context("it holds no sound")?.clone();
    let codec = track.codec_params.as_ref().and_then(|codec| codec.audio()).context("it holds no sound")?;
    let rate = codec.sample_rate.unwrap_or(0);
    ensure!((MIN_RATE..=MAX_RATE).contains(&rate), "its rate is {rate} Hz, outside {MIN_RATE} to {MAX_RATE}");
    let promised = track.num_frames.unwrap_or(0);
    check_length(promised, rate).with_context(|| format!("its header says {} seconds", promised / u64::from(rate)))?;
    let mut decoder = symphonia::default::get_codecs()
        .make_audio_decoder(codec, &Default::default())
        .context("its encoding is not PCM, ADPCM, Vorbis, MP3 or FLAC")?;

    let (mut samples, mut decoded) = (Vec::<i16>::new(), Vec::<f32>::new());
    // A WAV that was written to a pipe gives no length, and ends where its file does.
    let is_open_ended = extension == "wav" && track.num_frames.is_none();
    loop {
        let packet = match format.next_packet() {
            Ok(Some(packet)) if packet.track_id == track.id => packet,
            Ok(Some(_)) => continue,
            Ok(None) => break,
            Err(error) if is_open_ended && is_end_of_file(&error) => break,
            Err(error) => return Err(explain(error)),
        };
        let audio = decoder.decode(&packet).map_err(explain)?;
        ensure!(audio.spec().rate() == rate, "its rate changes part of the way through");
        let shares = shares(audio.spec().channels());
        ensure!(!shares.is_empty(), "it has no channels");
        decoded.resize(audio.samples_interleaved(), 0.0);
        audio.copy_to_slice_interleaved(&mut decoded);
        for speakers in decoded.chunks(shares.len()) {
            let side =
                |side: usize| speakers.iter().zip(&shares).map(|(sample, share)| sample * share[side]).sum::<f32>();
            samples.extend([0, 1].map(|index| (side(index) * 32_768.0).round() as i16));
        }
        check_length(samples.len() as u64 / 2, rate)?;
    }
    ensure!(samples.len() as u64 / 2 >= promised, CUT_SHORT);
    Ok(Pcm::new(samples, 2, rate))
}

fn is_end_of_file(error: &Error) -> bool {
    matches!(error, Error::IoError(error) if error.kind() == ErrorKind::UnexpectedEof)
}

fn explain(error: Error) -> anyhow::Error {
    match error {
        _ if is_end_of_file(&error) => anyhow!(CUT_SHORT),
        Error::ResetRequired => anyhow!("it is several recordings joined end to end"),
        other => other.into(),
    }
}

/// How much of each channel goes to the left and to the right. Each side's shares add up to one, so nothing clips.
fn shares(channels: &Channels) -> Vec<[f32; 2]> {
    let share = |speaker| match speaker {
        Position::FRONT_LEFT => [1.0, 0.0],
        Position::FRONT_RIGHT => [0.0, 1.0],
        Position::REAR_LEFT | Position::SIDE_LEFT | Position::FRONT_LEFT_CENTER => [FRAC_1_SQRT_2, 0.0],
        Position::REAR_RIGHT | Position::SIDE_RIGHT | Position::FRONT_RIGHT_CENTER => [0.0, FRAC_1_SQRT_2],
        _ => [FRAC_1_SQRT_2; 2],
    };
    let shares = match (channels, channels.count()) {
        (_, 2) => vec![[1.0, 0.0], [0.0, 1.0]],
        (Channels::Positioned(speakers), 3..) => speakers.iter().map(share).collect(),
        (_, count) => vec![[1.0; 2]; count],
    };
    let totals = [0, 1].map(|side| shares.iter().map(|share| share[side]).sum::<f32>().max(1.0));
    shares.iter().map(|[left, right]| [left / totals[0], right / totals[1]]).collect()
}
