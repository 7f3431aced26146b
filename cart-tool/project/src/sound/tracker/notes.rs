//! What a cell's note and instrument do to its channel. This is where the trackers differ most.

use std::{mem, ptr};

use super::adlib::Adlib;
use super::channel::Channel;
use super::effect::{Effect, Event};
use super::envelope::Cursor;
use super::lfo::noise;
use super::sampler::Sampler;
use super::song::{Duplicate, Format, Instrument, MIDDLE_C, Note, PAN_RIGHT, Sample, Song};
use super::voice::{Bus, Source, Voice};

/// What a key of an instrument plays.
#[derive(Clone, Copy)]
struct Choice<'a> {
    instrument: &'a Instrument,
    sample: &'a Sample,
    key: u8,
}

impl<'a> Channel<'a> {
    pub fn read_note(&mut self, bus: &mut Bus<'a>, event: &Event) {
        let (song, names_instrument) = (bus.song, event.instrument != 0);
        let is_sounding = self.voice.source.is_some() && !self.voice.is_cut;
        let mut note = event.note;
        if names_instrument {
            // Impulse Tracker plays the last note again for a new instrument, or for one whose sample has ended.
            let is_new = song.rules.has_instruments && event.instrument != self.instrument;
            if song.format == Format::It && (is_new || !is_sounding) {
                note = note.or(self.last_key.map(Note::Key));
            }
            self.instrument = event.instrument;
        }
        if song.format == Format::Xm && event.effects().any(|effect| matches!(effect, Effect::Delay(1..))) {
            note = note.or(self.last_key.map(Note::Key));
        }
        let Some(Note::Key(key)) = note else {
            if names_instrument {
                self.name_instrument(song, note.is_none());
            }
            if note == Some(Note::Cut) {
                self.last_key = None;
            }
            return note.into_iter().for_each(|how| self.voice.end(how, song.format));
        };
        self.last_key = Some(key);
        let has_note = is_sounding || !song.has_letter_commands();
        if has_note && event.effects().any(|effect| matches!(effect, Effect::Portamento(_))) {
            return self.slide_to(song, key, names_instrument);
        }
        match self.choose(song, key) {
            Some(choice) => self.start(bus, choice, event),
            None if song.format == Format::S3m || song.rules.has_instruments => {}
            None => self.voice.is_cut = true,
        }
    }

    fn choose(&self, song: &'a Song, key: u8) -> Option<Choice<'a>> {
        let instrument = song.instruments.get(usize::from(self.instrument).checked_sub(1)?)?;
        let (key, sample) = (*instrument.keymap.get(usize::from(key))?)?;
        Some(Choice { instrument, sample: song.samples.get(sample)?, key })
    }

    /// An instrument that starts no note still gives its volume.
    fn name_instrument(&mut self, song: &'a Song, restarts_envelopes: bool) {
        let named = self.choose(song, self.last_key.unwrap_or(MIDDLE_C)).map(|choice| choice.sample);
        let Some(sample) = (if song.format == Format::Xm { self.voice.controls.sample } else { named }) else { return };
        (self.voice.controls.volume, self.offset) = (sample.volume, 0);
        match (song.format, &mut self.voice.source) {
            (Format::Xm, _) => {
                self.voice.controls.channel.pan = sample.pan.unwrap_or(self.voice.controls.channel.pan);
                if restarts_envelopes {
                    self.restart_envelopes(false);
                }
            }
            (Format::Mod, Some(Source::Sampler(sampler))) => sampler.queued = Some(sample),
            (Format::Mod, source @ None) if self.voice.controls.sample.is_some() => {
                *source = sample.repeat.as_ref().map(|it| Source::Sampler(Sampler::new(sample, it.frames.start)));
            }
            _ => {}
        }
        if song.format == Format::Mod {
            self.finetune = sample.finetune;
        }
    }

    /// Makes a key the goal of portamento.
    fn slide_to(&mut self, song: &'a Song, key: u8, names_instrument: bool) {
        let (choice, mut key) = (self.choose(song, key), key);
        if names_instrument {
            self.name_instrument(song, true);
        }
        if let Some(choice) = choice.filter(|_| song.format == Format::It) {
            key = choice.key;
            let controls = &mut self.voice.controls;
            let is_other = |old: &Instrument| !ptr::eq(old, choice.instrument);
            let restarts =
                names_instrument && (song.rules.compatible_portamento || controls.instrument.is_some_and(is_other));
            if names_instrument {
                controls.instrument = Some(choice.instrument);
            }
            if !song.rules.compatible_portamento && controls.sample.is_some_and(|old| !ptr::eq(old, choice.sample)) {
                controls.sample = Some(choice.sample);
                self.voice.source = Some(source(choice.sample, 0));
            }
            if restarts {
                self.restart_envelopes(true);
            }
        }
        self.goal = self.voice.controls.sample.map(|sample| song.period(key, sample, self.finetune));
    }

    fn start(&mut self, bus: &mut Bus<'a>, choice: Choice<'a>, event: &Event) {
        let (song, Choice { instrument, sample, key }) = (bus.song, choice);
        let is_it = song.format == Format::It;
        let is_same_instrument = self.voice.controls.instrument.is_some_and(|old| ptr::eq(old, instrument));
        let may_carry = is_same_instrument && self.voice.source.is_some() && self.voice.controls.is_held;
        self.retire(song, self.voice.controls.new_note_action);
        self.end_duplicates(song, choice);

        // ProTracker and Scream Tracker keep an offset until an instrument is named.
        if event.instrument != 0 || !song.rules.original_tracker {
            self.offset = 0;
        }
        self.finetune = sample.finetune;
        for effect in event.effects() {
            match effect {
                Effect::Offset(frames) => self.offset = frames as usize,
                Effect::Finetune(finetune) => self.finetune = finetune,
                _ => {}
            }
        }
        self.voice.source = first_frame(song, sample, self.offset).map(|frame| source(sample, frame));
        let controls = &mut self.voice.controls;
        (controls.instrument, controls.sample, controls.key) = (Some(instrument), Some(sample), key);
        controls.period = song.period(key, sample, self.finetune);
        if event.instrument != 0 {
            controls.volume = sample.volume;
            controls.channel.pan = sample.pan.filter(|_| !is_it).unwrap_or(controls.channel.pan);
        }
        if is_it {
            let ((spread, centre), [volume_swing, pan_swing]) = (instrument.pitch_pan, instrument.swing);
            let shift = (i32::from(key) - centre) * spread / 2 + (pan_swing as f32 * noise(&mut bus.random)) as i32;
            let pan = sample.pan.or(instrument.pan).or((shift != 0).then_some(controls.channel.pan));
            controls.note_pan = pan.map(|pan| (pan + shift).clamp(0, PAN_RIGHT));
            controls.panbrello = 0.0;
            controls.swing = 1.0 + volume_swing as f32 / 100.0 * noise(&mut bus.random);
            controls.cutoff = instrument.cutoff.unwrap_or(controls.cutoff);
            controls.resonance = instrument.resonance.unwrap_or(controls.resonance);
            controls.new_note_action = instrument.new_note_action;
        }
        if event.instrument != 0 || song.format != Format::Xm {
            self.restart_envelopes(may_carry);
            let restarted = if is_it { &mut self.lfos[..1] } else { &mut self.lfos[..] };
            restarted.iter_mut().filter(|lfo| !lfo.runs_on).for_each(|lfo| lfo.phase = 0);
        }
        if song.has_letter_commands() {
            self.goal = None;
        }
        if !is_it {
            (self.tremor_ticks, self.retrigger_ticks) = (0, 0);
        }
    }

    /// Plays the note again from its start.
    pub fn retrigger(&mut self, song: &Song) {
        let Some(sample) = self.voice.controls.sample.filter(|_| self.last_key.is_some()) else { return };
        if self.voice.source.is_some() || song.format != Format::It {
            self.retire(song, Some(Note::Cut));
            self.voice.source = Some(source(sample, 0));
        }
    }

    pub fn restart_envelopes(&mut self, may_carry: bool) {
        let controls = &mut self.voice.controls;
        let Some(instrument) = controls.instrument else { return };
        for (cursor, envelope) in controls.envelopes.iter_mut().zip(&instrument.envelopes) {
            let tick = if may_carry && envelope.carries { cursor.tick } else { 0 };
            *cursor = Cursor { enabled: envelope.enabled, tick };
        }
        (controls.is_held, controls.is_fading, controls.fade, controls.age) = (true, false, 1.0, 0);
    }

    /// Moves the old note to the background, and leaves a silent voice with the same controls.
    fn retire(&mut self, song: &Song, action: Option<Note>) {
        let fresh = Voice::new(self.voice.controls);
        let mut old = mem::replace(&mut self.voice, fresh);
        old.is_cut |= matches!(old.source, Some(Source::Adlib(_)));
        action.into_iter().for_each(|how| old.end(how, song.format));
        self.background.extend(old.source.is_some().then_some(old));
    }

    fn end_duplicates(&mut self, song: &Song, new: Choice) {
        let Some((check, how)) = new.instrument.duplicates else { return };
        for voice in &mut self.background {
            let is_duplicate = match check {
                Duplicate::Key => voice.controls.key == new.key,
                Duplicate::Sample => voice.controls.sample.is_some_and(|old| ptr::eq(old, new.sample)),
                Duplicate::Instrument => true,
            };
            if is_duplicate && voice.controls.instrument.is_some_and(|old| ptr::eq(old, new.instrument)) {
                voice.end(how, song.format);
            }
        }
    }
}

fn source(sample: &Sample, frame: usize) -> Source<'_> {
    sample.adlib.map_or_else(|| Source::Sampler(Sampler::new(sample, frame)), |patch| Source::Adlib(Adlib::new(patch)))
}

/// Where a note with an offset starts, if it does. Each tracker has its own answer to one past the end.
fn first_frame(song: &Song, sample: &Sample, offset: usize) -> Option<usize> {
    let repeat = sample.sustain.as_ref().or(sample.repeat.as_ref());
    let end = repeat.map_or(sample.frames.len(), |repeat| repeat.frames.end);
    match song.format {
        _ if offset == 0 || offset < end => Some(offset),
        Format::Mod => repeat.map(|repeat| repeat.frames.start),
        Format::Xm => None,
        Format::S3m => Some(offset),
        Format::It => Some(if song.rules.old_effects { end } else { 0 }),
    }
}
