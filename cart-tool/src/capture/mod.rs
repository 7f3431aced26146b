//! Pictures and sound as files.

mod gif;
mod names;
mod palette;

use std::fs::File;
use std::io::BufWriter;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use everett_audio::{FRAME_SAMPLES, SAMPLE_RATE};
use everett_video::{HEIGHT, Picture, WIDTH};
use hound::{SampleFormat, WavSpec, WavWriter};

pub use self::gif::Gif;
pub use self::names::{CAPTURES, new_capture, write_new};
use crate::output::{self, Draft};

/// The frames that a WAV's 32-bit size can count, less one for its header: over six hours.
pub const MAX_WAV_FRAMES: u64 = u32::MAX as u64 / (FRAME_SAMPLES * size_of::<[i16; 2]>()) as u64 - 1;

/// A picture as a PNG file.
pub fn png(picture: &Picture) -> Result<Vec<u8>> {
    rgb_png(WIDTH, HEIGHT, &picture.to_rgb())
}

/// Pixels of three bytes each, top row first, as a PNG file.
pub fn rgb_png(width: usize, height: usize, rgb: &[u8]) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(rgb)?;
    writer.finish()?;
    Ok(file)
}

/// A WAV file that is being recorded.
pub struct Wav {
    writer: WavWriter<BufWriter<File>>,
    draft: Draft,
}

impl Wav {
    /// Starts a recording of at most `frames` frames.
    pub fn new(path: &Path, frames: u64) -> Result<Self> {
        ensure!(frames <= MAX_WAV_FRAMES, "a WAV holds at most {MAX_WAV_FRAMES} frames, not {frames}");
        let draft = output::draft(path)?;
        let spec =
            WavSpec { channels: 2, sample_rate: SAMPLE_RATE, bits_per_sample: 16, sample_format: SampleFormat::Int };
        let writer = WavWriter::new(BufWriter::new(draft.writer()?), spec).with_context(|| draft.cannot_write())?;
        Ok(Self { writer, draft })
    }

    /// Adds a frame's samples.
    pub fn add(&mut self, samples: &[[i16; 2]]) -> Result<()> {
        let written = samples.as_flattened().iter().try_for_each(|&sample| self.writer.write_sample(sample));
        written.with_context(|| self.draft.cannot_write())
    }

    /// Puts the file in its place.
    pub fn finish(self) -> Result<()> {
        self.writer.finalize().with_context(|| self.draft.cannot_write())?;
        self.draft.finish()
    }
}
