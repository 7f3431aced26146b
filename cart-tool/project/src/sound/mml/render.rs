//! From notes to samples.
//!
//! A channel plays one note at a time, as a sound chip's does. A note dies away until the next begins or the tune
//! ends, and is silent by then, so a tune is exactly as long as it is written and loops without a click.

use anyhow::Result;

use super::instrument::drum_kit;
use super::score::{Note, Score};
use crate::sound::check_length;
use crate::sound::pcm::Pcm;
use crate::sound::size::Extent;
use crate::sound::synth::{EDGE, Oscillator, RATE, Wave, transposed, wobble};

/// The height of a channel at full volume. Four fit without the tune being turned down.
const LEVEL: f64 = 0.2;

const DEFAULT_TEMPO: f64 = 120.0;

/// The key of the A of 440 Hz.
const A440: i32 = 69;

pub fn measure(score: &Score) -> Result<Extent> {
    let frames = Clock::new(&score.tempos).sample(score.beats) as u64;
    check_length(frames, RATE as u32)?;
    let is_stereo = score.channels.iter().flatten().any(|note| note.style.pan != 0.0);
    Ok(Extent { frames, rate: RATE as u32, is_stereo })
}

pub fn play(score: &Score) -> Result<Pcm> {
    let (clock, Extent { frames, is_stereo, .. }) = (Clock::new(&score.tempos), measure(score)?);
    let (length, width) = (frames as usize, if is_stereo { 2 } else { 1 });
    let drums = drum_kit().map(|(drum, loudness)| (drum.render(), loudness));
    let mut samples = vec![0.0; length * width];
    for notes in &score.channels {
        for (index, note) in notes.iter().enumerate() {
            let start = clock.sample(note.beats.start);
            let end = notes.get(index + 1).map_or(length, |next| clock.sample(next.beats.start));
            let room = &mut samples[start * width..end * width];
            match note.style.instrument.wave {
                Some(wave) => add(room, width, note, tone(note, wave, &clock)),
                None => {
                    let (drum, loudness) = &drums[note.keys[0].1 as usize % drums.len()];
                    add(room, width, note, drum.iter().map(|&sample| f64::from(sample) * loudness));
                }
            }
        }
    }

    let mut pcm = Pcm::from_floats(&samples, width);
    let loop_start = clock.sample(score.loop_start.unwrap_or(0.0));
    if (1..length).contains(&loop_start) {
        pcm.set_loop(loop_start..length);
    }
    Ok(pcm)
}

/// Adds as much of a note's sound as there is room for, fading it at the last moment.
fn add(room: &mut [f32], width: usize, note: &Note, sound: impl Iterator<Item = f64>) {
    let gains = [1.0 - note.style.pan, 1.0 + note.style.pan].map(|side| LEVEL * note.style.volume * side.min(1.0));
    let samples_left = (0..room.len() / width).rev();
    for ((sums, sample), left) in room.chunks_mut(width).zip(sound).zip(samples_left) {
        let fade = (left as f64 / (EDGE * RATE)).min(1.0);
        for (sum, gain) in sums.iter_mut().zip(gains) {
            *sum += (sample * gain * fade) as f32;
        }
    }
}

fn tone(note: &Note, wave: Wave, clock: &Clock) -> impl Iterator<Item = f64> {
    let (style, envelope) = (note.style, note.style.instrument.envelope);
    let start = clock.sample(note.beats.start);
    let held = (clock.sample(note.beats.end) - start) as f64 / RATE * style.gate;
    let mut oscillator = Oscillator::new(wave, style.instrument.duty, start as u64);
    let mut keys = note.keys.iter().map(move |&(beat, key)| (clock.sample(beat) - start, key)).peekable();
    let mut hertz = 0.0;
    (0..((held + envelope.release.max(EDGE)) * RATE) as usize).map(move |index| {
        while let Some((_, key)) = keys.next_if(|&(from, _)| from <= index) {
            hertz = transposed(440.0, (key - A440).into());
        }
        let time = index as f64 / RATE;
        let has_vibrato = style.vibrato > 0.0;
        let hertz =
            if has_vibrato { transposed(hertz, style.vibrato * wobble(style.vibrato_hertz, time)) } else { hertz };
        oscillator.next(hertz) * envelope.level(time, held)
    })
}

/// Tells the sample at which a beat falls. Its stretches are in order, and the first is from beat 0.
#[derive(Clone, Debug)]
pub struct Clock(Vec<Stretch>);

/// A time of steady tempo.
#[derive(Clone, Copy, Debug)]
struct Stretch {
    beat: f64,
    seconds: f64,
    tempo: f64,
}

impl Stretch {
    fn seconds_at(&self, beat: f64) -> f64 {
        self.seconds + (beat - self.beat) * 60.0 / self.tempo
    }
}

impl Clock {
    pub fn new(tempos: &[(f64, f64)]) -> Self {
        let mut tempos = tempos.to_vec();
        tempos.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut stretches = vec![Stretch { beat: 0.0, seconds: 0.0, tempo: DEFAULT_TEMPO }];
        for (beat, tempo) in tempos {
            stretches.push(Stretch { beat, seconds: stretches[stretches.len() - 1].seconds_at(beat), tempo });
        }
        Self(stretches)
    }

    pub fn sample(&self, beat: f64) -> usize {
        let stretch = self.0[self.0.partition_point(|stretch| stretch.beat <= beat) - 1];
        (stretch.seconds_at(beat) * RATE).round() as usize
    }
}
