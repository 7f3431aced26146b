//! A sound as plain samples.

use std::ops::Range;

use everett_audio::SAMPLE_RATE;

/// How many samples before a loop's end are bent to meet its start.
const SEAM_SAMPLES: usize = 96;

pub struct Pcm {
    pub rate: u32,
    /// 1 or 2.
    pub channels: usize,
    /// Interleaved.
    pub samples: Vec<i16>,
    /// The part that loops, counted like [`Pcm::length`].
    pub repeat: Range<usize>,
}

impl Pcm {
    /// Stereo whose sides are equal becomes mono, at half the size.
    pub fn new(samples: Vec<i16>, channels: usize, rate: u32) -> Self {
        let mut pcm = Self { rate, channels, repeat: 0..samples.len() / channels, samples };
        if channels == 2 && pcm.samples.chunks(2).all(|sides| sides[0] == sides[1]) {
            pcm.make_mono();
        }
        pcm
    }

    /// Takes samples at the console's rate. If any is beyond 1, all are turned down to fit.
    pub fn from_floats(samples: &[f32], channels: usize) -> Self {
        let gain = f32::from(i16::MAX) / samples.iter().fold(1.0, |peak, sample| sample.abs().max(peak));
        Self::new(samples.iter().map(|sample| (sample * gain).round() as i16).collect(), channels, SAMPLE_RATE)
    }

    /// Samples in each channel.
    pub fn length(&self) -> usize {
        self.samples.len() / self.channels
    }

    pub fn make_mono(&mut self) {
        let mean = |sides: &[i16]| sides[0].midpoint(sides[sides.len() - 1]);
        self.samples = self.samples.chunks(self.channels).map(mean).collect();
        self.channels = 1;
    }

    /// Multiplies by `gain`, or by as much of it as does not clip.
    pub fn amplify(&mut self, gain: f64) {
        let peak = self.samples.iter().map(|sample| sample.unsigned_abs()).fold(1, u16::max);
        let gain = gain.min(f64::from(i16::MAX) / f64::from(peak));
        self.samples.iter_mut().for_each(|sample| *sample = (f64::from(*sample) * gain).round() as i16);
    }

    /// Sets loop points that may fall in mid-wave, and bends the wave before the end so that it runs into the start.
    /// It bends back after the end, for a voice that plays on.
    pub fn set_loop(&mut self, repeat: Range<usize>) {
        let (seam, length) = (SEAM_SAMPLES.min(repeat.len() / 2), self.length());
        for channel in 0..self.channels {
            let index = |position: usize| position * self.channels + channel;
            let before_start = self.samples[index(repeat.start.saturating_sub(1))];
            let gap = i32::from(before_start) - i32::from(self.samples[index(repeat.end - 1)]);
            for position in repeat.end - seam..length.min(repeat.end + seam) {
                let bend = gap * (seam - position.abs_diff(repeat.end - 1)) as i32 / seam as i32;
                let sample = &mut self.samples[index(position)];
                *sample = (i32::from(*sample) + bend).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
            }
        }
        self.repeat = repeat;
    }
}
