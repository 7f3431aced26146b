//! Plays the game's sound on the default sound card.

use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, Device, FromSample, SampleFormat, SizedSample, Stream, StreamConfig};
use everett_session::AudioQueue;

/// What the card is asked to take at a time.
const PERIOD: u32 = 512;

pub struct Speaker {
    queue: Arc<Mutex<AudioQueue>>,
    _stream: Stream,
}

impl Speaker {
    pub fn open() -> Result<Self> {
        // Or ALSA fills the terminal with its search for a card.
        #[cfg(target_os = "linux")]
        let _complaints = alsa::Output::local_error_handler();
        let device = cpal::default_host().default_output_device().context("there is no sound device")?;
        let preferred = device.default_output_config()?;
        let queue = Arc::new(Mutex::new(AudioQueue::new(preferred.sample_rate())));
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

fn build_stream<T>(device: &Device, config: StreamConfig, queue: Arc<Mutex<AudioQueue>>) -> Result<Stream>
where
    T: SizedSample + FromSample<f32>,
{
    let channels = usize::from(config.channels);
    let fill = move |out: &mut [T], _: &cpal::OutputCallbackInfo| {
        let mut queue = queue.lock().expect("the queue does not panic");
        let samples = queue.pull(out.len() / channels);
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
