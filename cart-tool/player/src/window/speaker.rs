//! Plays the game's sound on the default sound card, whichever that is at the moment.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Context, Result};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, Device, ErrorKind, FromSample, SampleFormat, SizedSample, Stream, StreamConfig};
use everett_session::AudioQueue;

/// What the card is asked to take at a time.
const PERIOD: u32 = 512;
/// How long to wait before looking for a card again: after one was lost, and after none was found.
const SETTLING_TIME: Duration = Duration::from_millis(100);
const RETRY_TIME: Duration = Duration::from_secs(2);

enum Message {
    StreamLost,
    Close,
}

/// What a stream shares with the speaker.
#[derive(Clone)]
struct Link {
    /// There is none while there is no stream.
    queue: Arc<Mutex<Option<AudioQueue>>>,
    messages: Sender<Message>,
}

impl Link {
    fn queue(&self) -> MutexGuard<'_, Option<AudioQueue>> {
        self.queue.lock().expect("the queue does not panic")
    }

    fn report(&self, error: ErrorKind) {
        // After these three the stream plays on. Windows never moves one to a new default device, and invalidates it.
        if !matches!(error, ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied) {
            _ = self.messages.send(Message::StreamLost);
        }
    }
}

/// The stream belongs to a thread of its own, as opening one can take longer than a frame.
pub struct Speaker {
    link: Link,
    thread: Option<JoinHandle<()>>,
}

impl Speaker {
    /// `note` is told once if there is no card.
    pub fn open(note: fn(&str)) -> Self {
        Self::with_streams(open_stream, note)
    }

    fn with_streams<S>(open: impl FnMut(&Link) -> Result<S> + Send + 'static, note: fn(&str)) -> Self {
        let (messages, inbox) = mpsc::channel();
        let link = Link { queue: Arc::default(), messages };
        let theirs = link.clone();
        Self { link, thread: Some(thread::spawn(move || keep_open(open, &theirs, &inbox, note))) }
    }

    /// `gain` is from 0 to 1.
    pub fn play(&self, samples: &[[i16; 2]], gain: f32) {
        let scaled = Vec::from_iter(samples.iter().map(|pair| pair.map(|sample| (f32::from(sample) * gain) as i16)));
        self.link.queue().iter_mut().for_each(|queue| queue.push(&scaled));
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        _ = self.link.messages.send(Message::Close);
        _ = self.thread.take().map(JoinHandle::join);
    }
}

fn keep_open<S>(mut open: impl FnMut(&Link) -> Result<S>, link: &Link, inbox: &Receiver<Message>, note: fn(&str)) {
    let mut has_complained = false;
    loop {
        let mut wait = SETTLING_TIME;
        if let Ok(_stream) = open(link) {
            let Ok(Message::StreamLost) = inbox.recv() else { return };
        } else {
            wait = RETRY_TIME;
            if !std::mem::replace(&mut has_complained, true) {
                note("there is no sound device, so the game is silent");
            }
        }
        *link.queue() = None;
        // A stream may have reported its loss many times over.
        loop {
            match inbox.recv_timeout(wait) {
                Ok(Message::StreamLost) => {}
                Err(RecvTimeoutError::Timeout) => break,
                Ok(Message::Close) | Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }
}

fn open_stream(link: &Link) -> Result<Stream> {
    // Or ALSA fills the terminal with its search for a card.
    #[cfg(target_os = "linux")]
    let _complaints = alsa::Output::local_error_handler();
    let device = cpal::default_host().default_output_device().context("there is no sound device")?;
    let preferred = device.default_output_config()?;
    let build = match preferred.sample_format() {
        SampleFormat::I16 => build_stream::<i16>,
        SampleFormat::I32 => build_stream::<i32>,
        _ => build_stream::<f32>,
    };
    let config = |buffer_size| StreamConfig { buffer_size, ..preferred.config() };
    let stream = build(&device, config(BufferSize::Fixed(PERIOD)), link)
        .or_else(|_| build(&device, config(BufferSize::Default), link))?;
    *link.queue() = Some(AudioQueue::new(preferred.sample_rate()));
    stream.play()?;
    Ok(stream)
}

fn build_stream<T>(device: &Device, config: StreamConfig, link: &Link) -> Result<Stream>
where
    T: SizedSample + FromSample<f32>,
{
    let (channels, source, errors) = (usize::from(config.channels), link.clone(), link.clone());
    let fill = move |out: &mut [T], _: &cpal::OutputCallbackInfo| {
        out.fill(T::EQUILIBRIUM);
        let Some(queue) = &mut *source.queue() else { return };
        let samples = queue.pull(out.len() / channels);
        for (out, [left, right]) in out.chunks_mut(channels).zip(samples) {
            match out {
                [first, second, ..] => (*first, *second) = (T::from_sample(left), T::from_sample(right)),
                mono => mono.fill(T::from_sample((left + right) / 2.0)),
            }
        }
    };
    Ok(device.build_output_stream(config, fill, move |error| errors.report(error.kind()), None)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lost_stream_is_replaced_once_and_the_sound_goes_to_the_new_one() {
        let (opened, streams) = mpsc::channel();
        let open = move |link: &Link| {
            *link.queue() = Some(AudioQueue::new(48_000));
            Ok(opened.send(link.clone())?)
        };
        let speaker = Speaker::with_streams(open, |text| panic!("{text}"));
        let mut stream = streams.recv().unwrap();
        for error in [ErrorKind::StreamInvalidated, ErrorKind::DeviceNotAvailable] {
            stream.report(error);
            stream = streams.recv_timeout(Duration::from_secs(60)).unwrap();
            speaker.play(&[[16384; 2]; 800], 0.5);
            assert!(stream.queue().as_mut().unwrap().pull(4000).any(|pair| pair == [0.25; 2]));
        }
        stream.report(ErrorKind::Xrun);
        assert!(streams.recv_timeout(3 * SETTLING_TIME).is_err(), "a stumble is no reason to open another");
    }
}
