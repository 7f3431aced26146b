//! From commands to notes. Time here is in beats, because any channel may change the tempo of all.

use std::ops::{Range, RangeInclusive};

use super::instrument::{Instrument, SQUARE};
use super::parse::{Channel, Command, Length};
use super::{MAX_COMMANDS, TextError};

/// Notes as MIDI numbers them, in which 69 is the A of 440 Hz: from the C of octave 0 to the B of octave 8.
const KEYS: RangeInclusive<i32> = 12..=119;

/// The key of `c` in the octave that a channel starts in.
pub const FIRST_LOW_C: i32 = 60;

/// Sums of lengths such as triplets are not exact, so beats this close together are the same moment.
const SAME_BEAT: f64 = 1e-6;

#[derive(Default)]
pub struct Score {
    /// Each channel's notes, in order.
    pub channels: Vec<Vec<Note>>,
    /// From a beat on, the beats a minute. They are in the order written.
    pub tempos: Vec<(f64, f64)>,
    pub loop_start: Option<f64>,
    /// The length of the longest channel.
    pub beats: f64,
}

pub struct Note {
    /// From a beat on, the key. A slur adds to the first.
    pub keys: Vec<(f64, i32)>,
    pub beats: Range<f64>,
    pub style: Style,
}

#[derive(Clone, Copy)]
pub struct Style {
    pub instrument: Instrument,
    /// From 0 to 1.
    pub volume: f64,
    /// The part of the note's length for which it is held.
    pub gate: f64,
    /// From -1 to 1.
    pub pan: f64,
    /// In semitones.
    pub vibrato: f64,
    pub vibrato_hertz: f64,
}

/// A `[` that has not been left yet.
struct Repeat {
    /// The index of the command.
    start: usize,
    passes: i32,
}

/// The state of one channel as its commands are followed.
struct Player {
    notes: Vec<Note>,
    beat: f64,
    style: Style,
    octave: i32,
    transposition: i32,
    default_beats: f64,
    is_slurring: bool,
}

pub fn arrange(channels: &[Channel]) -> Result<Score, TextError> {
    arrange_observed(channels, |_, _, _, _, _| {})
}

/// `observe` hears of each command once it has been followed: its channel, its place in the text, the beats that it
/// took, and the key that a `c` has then.
pub fn arrange_observed(
    channels: &[Channel],
    mut observe: impl FnMut(usize, Command, &Range<usize>, Range<f64>, i32),
) -> Result<Score, TextError> {
    let mut score = Score::default();
    let mut followed = 0;
    let mut loop_span = None;
    for channel in channels {
        let mut player = Player::new();
        let mut repeats: Vec<Repeat> = Vec::new();
        let mut index = 0;
        while let Some((command, span)) = channel.get(index) {
            followed += 1;
            if followed > MAX_COMMANDS {
                let span = repeats.first().map_or(span, |outermost| &channel[outermost.start].1);
                return Err(TextError::at(
                    span,
                    format!("repeats take the tune past the limit of {MAX_COMMANDS} commands"),
                ));
            }
            let beat = player.beat;
            match *command {
                Command::RepeatStart => repeats.push(Repeat { start: index, passes: 0 }),
                Command::RepeatEnd(count) => {
                    let Repeat { start, passes } =
                        repeats.pop().ok_or_else(|| TextError::at(span, "this ] has no ["))?;
                    if passes + 1 < count {
                        repeats.push(Repeat { start, passes: passes + 1 });
                        index = start;
                    }
                }
                Command::Tempo(tempo) => score.tempos.push((player.beat, tempo.into())),
                Command::LoopPoint => {
                    let first = *score.loop_start.get_or_insert(player.beat);
                    if (first - player.beat).abs() > SAME_BEAT {
                        let cause =
                            format!("this $ comes after {:.2} beats, but another after {first:.2}", player.beat);
                        return Err(TextError::at(span, cause));
                    }
                    loop_span = Some(span);
                }
                other => player.follow(other).map_err(|cause| TextError::at(span, cause))?,
            }
            observe(score.channels.len(), *command, span, beat..player.beat, player.low_c());
            index += 1;
        }
        if let Some(open) = repeats.last() {
            return Err(TextError::at(&channel[open.start].1, "this [ has no ] in its channel"));
        }
        score.beats = score.beats.max(player.beat);
        score.channels.push(player.notes);
    }
    match (loop_span, score.loop_start) {
        (Some(span), Some(start)) if score.beats - start < SAME_BEAT => {
            Err(TextError::at(span, "nothing follows this $"))
        }
        _ => Ok(score),
    }
}

impl Player {
    fn new() -> Self {
        let style =
            Style { instrument: SQUARE, volume: 12.0 / 15.0, gate: 1.0, pan: 0.0, vibrato: 0.0, vibrato_hertz: 0.0 };
        Self {
            notes: Vec::new(),
            beat: 0.0,
            style,
            octave: FIRST_LOW_C / 12 - 1,
            transposition: 0,
            default_beats: 1.0,
            is_slurring: false,
        }
    }

    fn follow(&mut self, command: Command) -> Result<(), &'static str> {
        match command {
            Command::Note(semitones, length) => self.play(semitones, length)?,
            Command::Rest(length) => {
                self.beat += self.beats(length);
                self.is_slurring = false;
            }
            Command::Tie(_) | Command::Slur if self.beat == 0.0 => return Err("a tie needs a note before it"),
            Command::Tie(length) => self.hold(length),
            Command::Slur => self.is_slurring = true,
            Command::DefaultLength(length) => self.default_beats = self.beats(length),
            Command::Octave(octave) => self.octave = octave,
            Command::OctaveStep(step) => self.octave += step,
            Command::Transpose(semitones) => self.transposition = semitones,
            Command::Volume(volume) => self.style.volume = f64::from(volume) / 15.0,
            Command::Gate(eighths) => self.style.gate = f64::from(eighths) / 8.0,
            Command::Instrument(instrument) => self.style.instrument = instrument,
            Command::Envelope(envelope) => self.style.instrument.envelope = envelope,
            Command::Duty(percent) => self.style.instrument.duty = percent.into(),
            Command::Pan(percent) => self.style.pan = f64::from(percent) / 100.0,
            Command::Vibrato { cents, hertz } => {
                (self.style.vibrato, self.style.vibrato_hertz) = (f64::from(cents) / 100.0, hertz.into());
            }
            Command::Tempo(_) | Command::RepeatStart | Command::RepeatEnd(_) | Command::LoopPoint => {}
        }
        Ok(())
    }

    fn low_c(&self) -> i32 {
        12 * (self.octave + 1) + if self.style.instrument.wave.is_some() { self.transposition } else { 0 }
    }

    fn play(&mut self, semitones: i32, length: Length) -> Result<(), &'static str> {
        let key = self.low_c() + semitones;
        if !KEYS.contains(&key) {
            return Err("this note is outside octaves 0 to 8");
        }
        let (beat, is_slurred) = (self.beat, std::mem::take(&mut self.is_slurring));
        match self.sounding() {
            Some(note) if is_slurred => note.keys.push((beat, key)),
            _ => self.notes.push(Note { keys: vec![(beat, key)], beats: beat..beat, style: self.style }),
        }
        self.hold(length);
        Ok(())
    }

    /// Lets time pass, and with it any note that has not been followed by a rest.
    fn hold(&mut self, length: Length) {
        let end = self.beat + self.beats(length);
        if let Some(note) = self.sounding() {
            note.beats.end = end;
        }
        self.beat = end;
    }

    fn sounding(&mut self) -> Option<&mut Note> {
        self.notes.last_mut().filter(|note| note.beats.end == self.beat)
    }

    /// Each dot adds half as much as the one before.
    fn beats(&self, length: Length) -> f64 {
        let plain = length.division.map_or(self.default_beats, |division| 4.0 / f64::from(division));
        plain * (2.0 - libm::scalbn(1.0, -length.dots))
    }
}
