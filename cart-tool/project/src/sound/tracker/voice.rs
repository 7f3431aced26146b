//! One note as it sounds: its sample, envelopes, fade and filter.

use everett_lua::Random;

use super::adlib::Adlib;
use super::envelope::{Cursor, Envelope};
use super::filter::{self, Filter};
use super::sampler::Sampler;
use super::song::{
    ChannelSetup, FULL_GLOBAL_VOLUME, FULL_VOLUME, Format, Instrument, Note, PAN_CENTRE, PAN_RIGHT, Sample, Song,
};

/// The samples over which loudness rises, and falls, so as not to click. A gradual change takes a whole tick.
const RISE: usize = 17;
const FALL: usize = 46;

pub const VOLUME: usize = 0;
const PANNING: usize = 1;
const PITCH: usize = 2;

pub enum Source<'a> {
    Sampler(Sampler<'a>),
    Adlib(Adlib),
}

/// These outlast a note, since the next may leave them as they are.
#[derive(Clone, Copy)]
pub struct Controls<'a> {
    pub instrument: Option<&'a Instrument>,
    pub sample: Option<&'a Sample>,
    pub key: u8,
    pub period: f64,
    pub volume: i32,
    pub channel: ChannelSetup,
    /// An IT instrument's own place, which lasts for one note.
    pub note_pan: Option<i32>,
    pub swing: f32,
    /// Impulse Tracker leaves a note where panbrello last put it.
    pub panbrello: f32,
    pub cutoff: u8,
    pub resonance: u8,
    pub envelopes: [Cursor; 3],
    pub is_held: bool,
    pub is_fading: bool,
    pub fade: f32,
    /// Ticks since the instrument's vibrato began.
    pub age: u32,
    pub new_note_action: Option<Note>,
}

/// What a channel's effects add for one tick.
#[derive(Clone, Copy, Default)]
pub struct Modulation {
    pub period: f64,
    pub semitones: f64,
    pub volume: f32,
    pub pan: f32,
    pub is_muted: bool,
    /// Whether the level is meant to jump.
    pub is_sudden: bool,
}

pub struct Voice<'a> {
    pub controls: Controls<'a>,
    pub source: Option<Source<'a>>,
    /// A voice that is cut falls to silence, and then loses its source.
    pub is_cut: bool,
    gains: [f32; 2],
    filter: Filter,
}

/// What all voices share in a tick.
pub struct Bus<'a> {
    pub song: &'a Song,
    pub global_volume: i32,
    pub random: Random,
    pub scratch: Vec<[f32; 2]>,
}

impl Controls<'_> {
    pub fn new(channel: ChannelSetup) -> Self {
        Self {
            instrument: None,
            sample: None,
            key: 0,
            period: 0.0,
            volume: 0,
            channel,
            note_pan: None,
            swing: 1.0,
            panbrello: 0.0,
            cutoff: filter::OPEN,
            resonance: 0,
            envelopes: Default::default(),
            is_held: true,
            is_fading: false,
            fade: 1.0,
            age: 0,
            new_note_action: Some(Note::Cut),
        }
    }

    /// Each envelope's value for this tick, if it is on.
    fn step_envelopes(&mut self, instrument: &Instrument, is_it: bool) -> [Option<f32>; 3] {
        let values = [VOLUME, PANNING, PITCH].map(|index| {
            let (envelope, cursor) = (&instrument.envelopes[index], &mut self.envelopes[index]);
            let value = envelope.value(cursor.tick).filter(|_| cursor.enabled)?;
            let next = if is_it { Envelope::next_it } else { Envelope::next_xm };
            cursor.tick = next(envelope, cursor.tick, self.is_held);
            Some(value)
        });
        if is_it && values[VOLUME].is_some() && instrument.envelopes[VOLUME].has_ended(self.envelopes[VOLUME].tick) {
            self.is_fading = true;
            if values[VOLUME] == Some(0.0) {
                self.fade = 0.0;
            }
        }
        if self.is_fading {
            self.fade = (self.fade - instrument.fade).max(0.0);
        }
        values
    }
}

impl<'a> Voice<'a> {
    pub fn new(controls: Controls<'a>) -> Self {
        Self { controls, source: None, is_cut: false, gains: [0.0; 2], filter: Filter::default() }
    }

    /// Ends the note in one of the three ways.
    pub fn end(&mut self, how: Note, format: Format) {
        let controls = &mut self.controls;
        let envelope =
            controls.instrument.map(|it| &it.envelopes[VOLUME]).filter(|_| controls.envelopes[VOLUME].enabled);
        match (how, &mut self.source) {
            (_, Some(Source::Adlib(adlib))) => adlib.release(),
            (Note::Fade, _) => controls.is_fading = true,
            (Note::Off, source) => {
                controls.is_held = false;
                controls.is_fading |= format == Format::Xm || envelope.is_none_or(|it| it.repeat.is_some());
                if format == Format::Xm && envelope.is_none() {
                    controls.volume = 0;
                }
                if let Some(Source::Sampler(sampler)) = source {
                    sampler.release();
                }
            }
            _ => self.is_cut = true,
        }
    }

    pub fn loudness(&self) -> f32 {
        self.gains[0].abs() + self.gains[1].abs()
    }

    /// Adds one tick to `output`.
    pub fn play(&mut self, bus: &mut Bus, modulation: Modulation, output: &mut [[f32; 2]]) {
        let (song, controls) = (bus.song, &mut self.controls);
        let (Some(source), Some(instrument), Some(sample)) = (&mut self.source, controls.instrument, controls.sample)
        else {
            return;
        };
        let is_it = song.format == Format::It;
        let [volume_envelope, pan_envelope, third_envelope] = controls.step_envelopes(instrument, is_it);

        let (mut semitones, mut period) = (modulation.semitones, controls.period + modulation.period);
        let mut cutoff = f32::from(controls.cutoff);
        match third_envelope {
            Some(value) if instrument.envelope_is_filter => cutoff *= (value + 1.0) / 2.0,
            Some(value) => semitones += 16.0 * f64::from(value),
            None => {}
        }
        self.filter.tune(cutoff, controls.resonance, song.rules.wide_filter);
        controls.age += 1;
        if let Some(vibrato) = sample.vibrato.or(instrument.vibrato) {
            let phase = ((controls.age - u32::from(is_it)) as u8).wrapping_mul(vibrato.speed);
            let depth = (vibrato.sweep * controls.age as f32).min(vibrato.depth);
            let lift = f64::from(depth * vibrato.waveform.at(phase, is_it, &mut bus.random));
            if is_it { semitones += lift / 64.0 } else { period -= lift }
        }
        let rate = song.rate(period) * libm::exp2(semitones / 12.0);

        let full = FULL_VOLUME as f32;
        let volume = ((controls.volume as f32 + modulation.volume) / full).clamp(0.0, 1.0);
        let gain = (sample.gain * instrument.gain * controls.swing).min(1.0) * controls.channel.volume as f32 / full;
        let mut level = volume * gain * volume_envelope.unwrap_or(1.0) * controls.fade;
        if self.is_cut || modulation.is_muted || controls.channel.muted {
            level = 0.0;
        }
        let mut gain = song.gain * bus.global_volume as f32 / FULL_GLOBAL_VOLUME as f32;
        bus.scratch.resize(output.len(), [0.0; 2]);
        match source {
            Source::Adlib(adlib) => adlib.fill(rate, level, &mut bus.scratch),
            Source::Sampler(sampler) if level == 0.0 && self.gains == [0.0; 2] => {
                sampler.skip(rate, output.len());
                bus.scratch.clear();
            }
            Source::Sampler(sampler) => sampler.fill(rate, &mut bus.scratch),
        }
        if matches!(source, Source::Sampler(_)) || self.is_cut {
            gain *= level;
        }
        let has_ended = matches!(source, Source::Sampler(sampler) if sampler.has_ended());
        // FastTracker can bring a faded note back, by naming its instrument.
        if self.is_cut || has_ended || is_it && controls.fade == 0.0 {
            self.source = None;
        }
        let sides = sides(song, controls, controls.panbrello + modulation.pan, pan_envelope.unwrap_or(0.0));
        self.filter.apply(&mut bus.scratch);
        self.mix(&bus.scratch, sides.map(|side| side * gain), modulation.is_sudden, output);
    }

    fn mix(&mut self, frames: &[[f32; 2]], gains: [f32; 2], is_sudden: bool, output: &mut [[f32; 2]]) {
        let old = std::mem::replace(&mut self.gains, gains);
        let least = if gains[0].abs() > old[0].abs() || gains[1].abs() > old[1].abs() { RISE } else { FALL };
        let ramp = if is_sudden || old == [0.0; 2] || gains == [0.0; 2] { least } else { output.len().max(least) };
        for (done, (sum, frame)) in output.iter_mut().zip(frames).enumerate() {
            let left = ramp.saturating_sub(done + 1) as f32 / ramp as f32;
            sum[0] += frame[0] * (gains[0] + (old[0] - gains[0]) * left);
            sum[1] += frame[1] * (gains[1] + (old[1] - gains[1]) * left);
        }
    }
}

/// The shares of the left and the right.
fn sides(song: &Song, controls: &Controls, panbrello: f32, envelope: f32) -> [f32; 2] {
    if controls.channel.surround && controls.note_pan.is_none() {
        // Dolby's way to say "behind" is to turn one side upside down, which would vanish from a mono speaker.
        return [0.5; 2];
    }
    let (centre, whole) = (PAN_CENTRE as f32, PAN_RIGHT as f32);
    let pan = (controls.note_pan.unwrap_or(controls.channel.pan) as f32 + panbrello).clamp(0.0, whole);
    let right = (pan + envelope * (centre - (pan - centre).abs())) / whole;
    [1.0 - right, right].map(|share| if song.rules.constant_power_pan { share.sqrt() } else { share })
}
