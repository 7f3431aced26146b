//! Finds the parts of a WAV file, for Symphonia's codecs to decode.
//!
//! Many programs write sizes and format chunks that are a little wrong. libsndfile and SoX take such files, and the
//! Rust readers (Symphonia's and hound) refuse them, so only what cannot be worked out is believed here.

use anyhow::{Context, Result, bail, ensure};
use symphonia::core::audio::{Channels, Position};
use symphonia::core::codecs::audio::well_known::*;
use symphonia::core::codecs::audio::{AudioCodecId, AudioCodecParameters};
use symphonia::core::packet::Packet;
use symphonia::core::units::{Duration, Timestamp};

use super::{CUT_SHORT, Stream};
use crate::sound::record::Record;

const PCM: u16 = 1;
const MICROSOFT_ADPCM: u16 = 2;
const FLOAT: u16 = 3;
const A_LAW: u16 = 6;
const MU_LAW: u16 = 7;
const IMA_ADPCM: u16 = 0x11;
const MP3: u16 = 0x55;
const EXTENSIBLE: u16 = 0xFFFE;

/// A program that writes to a pipe cannot go back to fill in a size, and gives one at least this large.
const UNKNOWN_SIZE: usize = 0x7FFF_0000;

const PACKET_FRAMES: usize = 4096;

/// Part of a file. RIFX is RIFF with its numbers the other way round.
#[derive(Clone, Copy)]
struct Chunk<'a> {
    bytes: Record<'a>,
    is_big_endian: bool,
}

impl Chunk<'_> {
    fn word(self, offset: usize) -> u16 {
        if self.is_big_endian { self.bytes.word(offset).swap_bytes() } else { self.bytes.word(offset) }
    }

    fn size(self, offset: usize) -> usize {
        if self.is_big_endian { u32::from_be_bytes(self.bytes.array(offset)) as usize } else { self.bytes.size(offset) }
    }
}

/// None if it is not a WAV.
pub fn open(file: &[u8]) -> Option<Result<Stream<'_>>> {
    let mut file = Record(file);
    if file.has(0, b"ID3") {
        file = file.at(10 + file.bytes(6, 4).iter().fold(0, |size, &byte| size << 7 | usize::from(byte)));
    }
    let is_wav = matches!(&file.array(0), b"RIFF" | b"RIFX" | b"RF64" | b"BW64") && file.has(8, b"WAVE");
    is_wav.then(|| read(Chunk { bytes: file, is_big_endian: file.has(0, b"RIFX") }))
}

fn read(file: Chunk) -> Result<Stream> {
    let is_name = |rest: Record| rest.0.len() >= 8 && rest.bytes(0, 4).iter().all(|byte| (b' '..=b'~').contains(byte));
    let (mut format, mut data, mut repeat, mut frames, mut long_size) = (None, None, None, None, None);
    let mut is_cut_short = false;
    let mut rest = file.bytes.at(12);
    while is_name(rest) {
        let (name, body) = (rest.array(0), rest.at(8));
        let mut size = Chunk { bytes: rest, ..file }.size(4);
        if &name == b"data" && data.is_none() {
            size = match long_size.unwrap_or(size) {
                0 if !is_name(body) || body.size(4) > body.0.len() => body.0.len(),
                UNKNOWN_SIZE.. => body.0.len(),
                size => size,
            };
            is_cut_short = size > body.0.len();
        }
        let chunk = Chunk { bytes: Record(body.bytes(0, size)), ..file };
        match &name {
            b"fmt " => format = format.or(Some(chunk)),
            b"data" => data = data.or(Some(chunk.bytes.0)),
            b"ds64" => long_size = Some(chunk.size(8)),
            b"fact" => frames = Some(chunk.size(0)),
            // The first loop. Its last frame is played.
            b"smpl" if chunk.size(28) > 0 => repeat = Some((chunk.size(44) as u64, Some(chunk.size(48) as u64 + 1))),
            _ => {}
        }
        // A chunk of odd size should be followed by a zero.
        rest = body.at(size).at(usize::from(size % 2 == 1 && !is_name(body.at(size))));
    }
    let (format, data) = format.zip(data).context(CUT_SHORT)?;
    let kind = if format.word(0) == EXTENSIBLE { format.word(24) } else { format.word(0) };
    let stream = if kind == MP3 { super::container::open(data, true)? } else { blocks(format, kind, data, frames)? };
    ensure!(!is_cut_short || !data.is_empty(), CUT_SHORT);
    Ok(Stream { repeat, is_cut_short, ..stream })
}

fn blocks<'a>(format: Chunk, kind: u16, data: &'a [u8], stated_frames: Option<usize>) -> Result<Stream<'a>> {
    let [channels, stated_block, bits] = [2, 12, 14].map(|offset| usize::from(format.word(offset)));
    ensure!((1..=18).contains(&channels), "it has {channels} channels");
    // Such as 24 bits kept in four bytes.
    let is_padded = bits > 16 && stated_block == 4 * channels;
    let width = match kind {
        A_LAW | MU_LAW => 1,
        _ if bits == 0 || is_padded => stated_block / channels,
        _ => bits.div_ceil(8),
    };
    let nibbles = |header: usize| stated_block.checked_sub(header * channels).map(|bytes| 2 * bytes / channels);
    let (block_bytes, block_frames) = match kind {
        MICROSOFT_ADPCM => (stated_block, nibbles(7).context("its format is damaged")? + 2),
        IMA_ADPCM => (stated_block, nibbles(4).context("its format is damaged")? + 1),
        _ => (width * channels, 1),
    };
    let codec = codec(kind, width, format.is_big_endian)?;

    // Only ADPCM's last block may be partly filled.
    let mut frames = data.len() / block_bytes * block_frames;
    if block_frames > 1 {
        let missing = 2 * (block_bytes - data.len() % block_bytes) / channels;
        frames += if data.len().is_multiple_of(block_bytes) { 0 } else { block_frames.saturating_sub(missing) };
        frames = stated_frames.filter(|&stated| stated <= frames && frames - stated < block_frames).unwrap_or(frames);
    }
    let mask = if format.word(0) == EXTENSIBLE { format.size(20) as u32 } else { 0 };
    let speakers = Position::from_wave_channel_mask(mask).filter(|_| mask.count_ones() as usize == channels);
    let speakers =
        speakers.or(Position::from_wave_channel_count(channels as u32)).context("it has too many channels")?;
    let packet_blocks = PACKET_FRAMES.div_ceil(block_frames);
    let mut parameters = AudioCodecParameters::new();
    parameters.for_codec(codec).with_sample_rate(format.size(4) as u32).with_channels(Channels::Positioned(speakers));
    parameters
        .with_frames_per_block(block_frames as u64)
        .with_max_frames_per_packet((packet_blocks * block_frames) as u64);
    if block_frames == 1 {
        parameters.with_bits_per_coded_sample(8 * width as u32);
    }
    let packet = move |bytes: &[u8]| {
        let (blocks, mut bytes) = (bytes.len().div_ceil(block_bytes), bytes.to_vec());
        bytes.resize(blocks * block_bytes, 0);
        Ok(Packet::new(0, Timestamp::ZERO, Duration::new((blocks * block_frames) as u64), bytes))
    };
    let packets = Box::new(data.chunks(packet_blocks * block_bytes).map(packet));
    Ok(Stream {
        parameters,
        frames: Some(frames as u64),
        ends_at_frames: true,
        packets,
        repeat: None,
        is_cut_short: false,
    })
}

fn codec(kind: u16, width: usize, is_big_endian: bool) -> Result<AudioCodecId> {
    let either = |little, big| if is_big_endian { big } else { little };
    Ok(match (kind, width) {
        (PCM, 1) => CODEC_ID_PCM_U8,
        (PCM, 2) => either(CODEC_ID_PCM_S16LE, CODEC_ID_PCM_S16BE),
        (PCM, 3) => either(CODEC_ID_PCM_S24LE, CODEC_ID_PCM_S24BE),
        (PCM, 4) => either(CODEC_ID_PCM_S32LE, CODEC_ID_PCM_S32BE),
        (FLOAT, 4) => either(CODEC_ID_PCM_F32LE, CODEC_ID_PCM_F32BE),
        (FLOAT, 8) => either(CODEC_ID_PCM_F64LE, CODEC_ID_PCM_F64BE),
        (PCM | FLOAT, _) => bail!("its samples have {width} bytes each"),
        (A_LAW, _) => CODEC_ID_PCM_ALAW,
        (MU_LAW, _) => CODEC_ID_PCM_MULAW,
        (MICROSOFT_ADPCM, _) => CODEC_ID_ADPCM_MS,
        (IMA_ADPCM, _) => CODEC_ID_ADPCM_IMA_WAV,
        _ => bail!("its encoding, number {kind}, is not PCM, ADPCM or MP3: save it as one of those"),
    })
}
