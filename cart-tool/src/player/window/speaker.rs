//! Sound. The game and the sound card each keep their own time, so the queue between them is played up to half a
//! percent faster or slower to hold its length steady.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, Device, FromSample, SampleFormat, SizedSample, Stream, StreamConfig};
use everett_audio::{FRAME_SAMPLES, SAMPLE_RATE};

/// The samples that should be left after the card has taken its share.
const RESERVE: usize = 2 * FRAME_SAMPLES;
/// With this many more than it needs, the queue skips ahead.
const MAX_EXCESS: usize = 5 * FRAME_SAMPLES;
const MAX_CORRECTION: f64 = 0.005;
/// What the card is asked to take at a time.
const PERIOD: u32 = 512;
/// How fast the last sample fades when no more come, so that a pause does not click.
const DECAY: f32 = 0.995;

pub struct Speaker {
    queue: Arc<Mutex<Queue>>,
    _stream: Stream,
}

impl Speaker {
    pub fn open() -> Result<Self> {
        // Or ALSA fills the terminal with its search for a card.
        #[cfg(target_os = "linux")]
        let _complaints = alsa::Output::local_error_handler();
        let device = cpal::default_host().default_output_device().context("there is no sound device")?;
        let preferred = device.default_output_config()?;
        let queue = Arc::new(Mutex::new(Queue::default()));
        let build = match preferred.sample_format() {
            SampleFormat::I16 => build_stream::<i16>,
            SampleFormat::I32 => build_stream::<i32>,
            _ => build_stream::<f32>,
        };
        let config = |buffer_size| StreamConfig { buffer_size, ..preferred.config() };
        let stream = build(&device, config(BufferSize::Fixed(PERIOD)), queue.clone())
            .or_else(|_| build(&device, config(BufferSize::Default), queue.clone()))?;
        stream.play()?;
        Ok(Self { queue, _stream: stream })
    }

    pub fn play(&self, samples: &[[i16; 2]]) {
        self.queue.lock().expect("the queue does not panic").push(samples);
    }
}

fn build_stream<T>(device: &Device, config: StreamConfig, queue: Arc<Mutex<Queue>>) -> Result<Stream>
where
    T: SizedSample + FromSample<f32>,
{
    let (channels, rate) = (usize::from(config.channels), config.sample_rate);
    let fill = move |out: &mut [T], _: &cpal::OutputCallbackInfo| {
        let mut queue = queue.lock().expect("the queue does not panic");
        let samples = queue.pull(out.len() / channels, rate);
        for (out, [left, right]) in out.chunks_mut(channels).zip(samples) {
            out.fill(T::EQUILIBRIUM);
            match out {
                [first, second, ..] => (*first, *second) = (T::from_sample(left), T::from_sample(right)),
                mono => mono.fill(T::from_sample((left + right) / 2.0)),
            }
        }
    };
    // A card that stumbles recovers by itself, and one that is unplugged leaves the game silent.
    Ok(device.build_output_stream(config, fill, |_| {}, None)?)
}

#[derive(Default)]
struct Queue {
    samples: VecDeque<[f32; 2]>,
    /// What the card took last, in our samples.
    demand: usize,
    /// How far it is from the first sample to the second.
    phase: f64,
    /// False until the queue has filled, and again once it has run dry.
    is_flowing: bool,
    last: [f32; 2],
}

impl Queue {
    fn push(&mut self, samples: &[[i16; 2]]) {
        self.samples.extend(samples.iter().map(|pair| pair.map(|sample| f32::from(sample) / 32768.0)));
        let excess = self.samples.len().saturating_sub(self.demand + RESERVE);
        if excess > MAX_EXCESS {
            self.samples.drain(..excess);
        }
    }

    /// The next `count` samples at the card's rate.
    fn pull(&mut self, count: usize, rate: u32) -> impl Iterator<Item = [f32; 2]> {
        let ratio = f64::from(SAMPLE_RATE) / f64::from(rate);
        self.demand = (count as f64 * ratio) as usize;
        let excess = self.samples.len() as f64 - (self.demand + RESERVE) as f64;
        self.is_flowing |= excess >= 0.0;
        let step = ratio * (1.0 + MAX_CORRECTION * (excess / FRAME_SAMPLES as f64).clamp(-1.0, 1.0));
        (0..count).map(move |_| self.next(step))
    }

    fn next(&mut self, step: f64) -> [f32; 2] {
        let end = self.phase + step;
        self.is_flowing &= self.samples.len() > end as usize + 1;
        if self.is_flowing {
            let (from, to) = (self.samples[0], self.samples[1]);
            self.last = [0, 1].map(|side| from[side] + (to[side] - from[side]) * self.phase as f32);
            self.samples.drain(..end as usize);
            self.phase = end.fract();
        } else {
            self.last = self.last.map(|sample| sample * DECAY);
        }
        self.last
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HALF: [[i16; 2]; FRAME_SAMPLES] = [[16384; 2]; FRAME_SAMPLES];

    #[test]
    fn a_card_whose_clock_is_off_neither_starves_nor_falls_behind() {
        for (rate, period, drift) in [(48_000, 512, 1.003), (48_000, 2048, 0.997), (44_100, 441, 1.003)] {
            let (mut queue, mut owed) = (Queue::default(), 0.0);
            for tick in 0..3600 {
                let before = queue.samples.len();
                queue.push(&HALF);
                assert_eq!(queue.samples.len(), before + FRAME_SAMPLES, "it skipped at tick {tick}");
                owed += f64::from(rate) * drift / 60.0;
                while owed >= period as f64 {
                    owed -= period as f64;
                    let gaps = queue.pull(period, rate).filter(|&sample| sample != [0.5; 2]).count();
                    assert!(gaps == 0 || tick < 10, "it ran dry at tick {tick}");
                }
            }
        }
    }

    #[test]
    fn a_card_that_has_stopped_leaves_no_backlog() {
        let mut queue = Queue::default();
        (0..1000).for_each(|_| queue.push(&HALF));
        assert!(queue.samples.len() <= RESERVE + MAX_EXCESS);
    }

    #[test]
    fn a_pause_fades_without_a_click() {
        let mut queue = Queue::default();
        (0..7).for_each(|_| queue.push(&HALF));
        let played: Vec<f32> =
            (0..20).flat_map(|_| queue.pull(512, 48_000).collect::<Vec<_>>()).map(|s| s[0]).collect();
        assert!(played[0] == 0.5 && played[played.len() - 1] < 1e-4);
        assert!(played.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.01));
    }
}
