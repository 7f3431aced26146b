//! One channel's effects, tick by tick.

use super::effect::{Control, Effect, Event, Oscillator, Tick};
use super::lfo::{Lfo, Waveform};
use super::song::{ChannelSetup, FULL_GLOBAL_VOLUME, FULL_VOLUME, Format, Note, PAN_RIGHT, Song};
use super::voice::{Bus, Controls, Modulation, Voice};

pub struct Channel<'a> {
    pub voice: Voice<'a>,
    /// Earlier notes that still sound.
    pub background: Vec<Voice<'a>>,
    /// The number last named.
    pub instrument: u8,
    pub last_key: Option<u8>,
    pub finetune: i8,
    /// The last note's.
    pub offset: usize,
    /// The period that portamento moves to.
    pub goal: Option<f64>,
    /// By [`Oscillator`].
    pub lfos: [Lfo; 3],
    glissando: bool,
    pub tremor_ticks: u8,
    pub retrigger_ticks: u8,
}

impl<'a> Channel<'a> {
    pub fn new(setup: ChannelSetup) -> Self {
        Self {
            voice: Voice::new(Controls::new(setup)),
            background: Vec::new(),
            instrument: 0,
            last_key: None,
            finetune: 0,
            offset: 0,
            goal: None,
            lfos: Default::default(),
            glissando: false,
            tremor_ticks: 0,
            retrigger_ticks: u8::MAX,
        }
    }

    pub fn step(&mut self, bus: &mut Bus<'a>, event: &Event, tick: Tick) -> Modulation {
        let delay =
            event.effects().find_map(|effect| if let Effect::Delay(ticks) = effect { Some(ticks) } else { None });
        let start = u32::from(delay.unwrap_or(0));
        let mut modulation = Modulation::default();
        if tick.index < start || start >= tick.speed {
            return modulation;
        }
        if tick.index == start {
            self.read_note(bus, event);
            event.effects().for_each(|effect| self.begin(bus, effect));
            let sets_level =
                |effect| matches!(effect, Effect::Set(Control::Volume | Control::ChannelVolume | Control::Pan, _));
            modulation.is_sudden = event.note.is_some() || event.instrument != 0 || event.effects().any(sets_level);
        }
        let tick = Tick { is_first: tick.is_first || tick.index == start, ..tick };
        event.effects().for_each(|effect| self.sustain(bus, event, effect, tick, &mut modulation));
        modulation
    }

    /// What an effect does once, with its note.
    fn begin(&mut self, bus: &mut Bus, effect: Effect) {
        let controls = &mut self.voice.controls;
        match effect {
            Effect::Set(control, value) => {
                if control == Control::Pan {
                    (controls.channel.surround, controls.panbrello) = (false, 0.0);
                }
                self.change(bus, control, |_| value.into());
            }
            Effect::Glissando(is_on) => self.glissando = is_on,
            Effect::Oscillate { lfo, speed, depth } => {
                let lfo = &mut self.lfos[lfo as usize];
                lfo.speed = if speed > 0 { speed } else { lfo.speed };
                lfo.depth = if depth > 0 { depth } else { lfo.depth };
            }
            Effect::VibratoSpeed(speed @ 1..) => self.lfos[Oscillator::Vibrato as usize].speed = speed,
            Effect::SetWaveform(lfo, waveform, runs_on) => {
                self.lfos[lfo as usize] = Lfo { waveform, runs_on, ..self.lfos[lfo as usize] };
            }
            Effect::Surround(is_on) => (controls.channel.surround, controls.note_pan) = (is_on, None),
            Effect::EnvelopePosition(tick) => controls.envelopes.iter_mut().for_each(|it| it.tick = tick.into()),
            Effect::EnableEnvelope(index, is_on) => controls.envelopes[usize::from(index)].enabled = is_on,
            Effect::NewNoteAction(action) => controls.new_note_action = action,
            Effect::PastNotes(how) => self.background.iter_mut().for_each(|voice| voice.end(how, Format::It)),
            Effect::Cutoff(cutoff) => controls.cutoff = cutoff,
            Effect::Resonance(resonance) => controls.resonance = resonance,
            _ => {}
        }
    }

    /// What an effect does on each tick.
    fn sustain(&mut self, bus: &mut Bus, event: &Event, effect: Effect, tick: Tick, modulation: &mut Modulation) {
        let (song, in_row) = (bus.song, tick.index % tick.speed);
        let (controls, has_key) = (&mut self.voice.controls, matches!(event.note, Some(Note::Key(_))));
        match effect {
            Effect::Slide(Control::Period, amount, ticks) if ticks.include(tick.is_first) => {
                controls.period = song.clamp_period(controls.period + f64::from(amount));
            }
            Effect::Slide(control, amount, ticks) if ticks.include(tick.is_first) => {
                self.change(bus, control, |value| value + i32::from(amount));
            }
            Effect::Portamento(speed) => {
                modulation.semitones += self.glide(song, if tick.is_first { 0 } else { speed })
            }
            Effect::Arpeggio(second, third) => {
                // FastTracker counts a row's ticks down.
                let step = if song.format == Format::Xm && in_row > 0 { tick.speed - in_row } else { in_row };
                modulation.semitones += f64::from([0, second, third][step as usize % 3]);
            }
            Effect::Oscillate { lfo, .. } => self.oscillate(bus, lfo, tick, modulation),
            Effect::Tremor(on, off) => {
                let moves = !tick.is_first || song.format != Format::Xm;
                self.tremor_ticks = if moves { self.tremor_ticks % (on + off) + 1 } else { self.tremor_ticks };
                (modulation.is_muted, modulation.is_sudden) = (self.tremor_ticks > on, true);
            }
            Effect::Repeat(interval @ 1..) if in_row.is_multiple_of(interval.into()) => {
                if song.format == Format::Xm && in_row > 0 {
                    self.restart_envelopes(false);
                }
                if in_row > 0 || song.format == Format::Mod && !has_key {
                    self.retrigger(song);
                }
            }
            Effect::Retrigger { interval, change } => {
                if has_key && tick.index == 0 {
                    // FastTracker counts the note's own tick twice, unless the volume column is in use.
                    self.retrigger_ticks = 1 + u8::from(song.format == Format::Xm && event.effects[0].is_none());
                } else if self.retrigger_ticks < interval {
                    self.retrigger_ticks += 1;
                } else {
                    self.retrigger_ticks = 1;
                    self.change(bus, Control::Volume, |volume| retriggered_volume(volume, change));
                    self.retrigger(song);
                }
            }
            Effect::CutAt(at) if in_row == u32::from(at) && song.has_letter_commands() => {
                self.voice.end(Note::Cut, song.format)
            }
            Effect::CutAt(at) if in_row == u32::from(at) => controls.volume = 0,
            Effect::KeyOffAt(at) if in_row == u32::from(at) => self.voice.end(Note::Off, song.format),
            _ => {}
        }
    }

    fn change(&mut self, bus: &mut Bus, control: Control, change: impl FnOnce(i32) -> i32) {
        let controls = &mut self.voice.controls;
        let (value, highest) = match control {
            Control::Volume => (&mut controls.volume, FULL_VOLUME),
            Control::ChannelVolume => (&mut controls.channel.volume, FULL_VOLUME),
            Control::GlobalVolume => (&mut bus.global_volume, FULL_GLOBAL_VOLUME),
            Control::Pan => {
                controls.channel.pan = controls.note_pan.take().unwrap_or(controls.channel.pan);
                (&mut controls.channel.pan, PAN_RIGHT)
            }
            Control::Period | Control::Tempo => return,
        };
        *value = change(*value).clamp(0, highest);
    }

    /// Moves towards the goal. Returns the semitones by which glissando takes the pitch to a key's.
    fn glide(&mut self, song: &Song, speed: i16) -> f64 {
        let (Some(goal), period) = (self.goal, &mut self.voice.controls.period) else { return 0.0 };
        *period = goal.clamp(*period - f64::from(speed), *period + f64::from(speed));
        if *period == goal && speed > 0 && matches!(song.format, Format::Mod | Format::It) {
            self.goal = None;
        }
        let short = 12.0 * libm::log2(song.rate(goal) / song.rate(*period));
        // FastTracker rounds to the nearest key, and the others up. ProTracker's keys are a little out of tune.
        let slack = match song.format {
            Format::Xm => 0.5,
            Format::Mod => 0.07,
            Format::S3m | Format::It => 0.001,
        };
        if self.glissando { short - (short + slack).floor() } else { 0.0 }
    }

    fn oscillate(&mut self, bus: &mut Bus, kind: Oscillator, tick: Tick, modulation: &mut Modulation) {
        let (song, lfo) = (bus.song, &mut self.lfos[kind as usize]);
        let is_it = song.format == Format::It;
        let has_new_effects = is_it && !song.rules.old_effects;
        let stride = if matches!(kind, Oscillator::Panbrello) { lfo.speed } else { 4 * lfo.speed };
        let before = lfo.phase;
        if !tick.is_first || has_new_effects {
            lfo.phase = lfo.phase.wrapping_add(stride);
        }
        if tick.is_first && song.format == Format::Mod && song.rules.original_tracker {
            return;
        }
        let phase = if is_it && matches!(kind, Oscillator::Vibrato) { lfo.phase } else { before };
        // In MOD and XM, it is the pitch that ramps down, and so the period that ramps up.
        let is_reversed = matches!(lfo.waveform, Waveform::RampDown) && !song.has_letter_commands();
        let waveform = if is_reversed { Waveform::RampUp } else { lfo.waveform };
        let swing = waveform.at(phase, is_it, &mut bus.random) * f32::from(lfo.depth);
        match kind {
            Oscillator::Vibrato => modulation.period = f64::from(swing) * if has_new_effects { -1.0 } else { 2.0 },
            Oscillator::Tremolo if self.voice.controls.volume == 0 && !is_it => {}
            Oscillator::Tremolo => modulation.volume = if song.has_letter_commands() { swing / 2.0 } else { swing },
            Oscillator::Panbrello if is_it => self.voice.controls.panbrello = 2.0 * swing,
            Oscillator::Panbrello => modulation.pan = 2.0 * swing,
        }
    }
}

fn retriggered_volume(volume: i32, change: u8) -> i32 {
    match change {
        1..=5 => volume - (1 << (change - 1)),
        6 => volume * 2 / 3,
        7 => volume / 2,
        9..=13 => volume + (1 << (change - 9)),
        14 => volume * 3 / 2,
        15 => volume * 2,
        _ => volume,
    }
}
