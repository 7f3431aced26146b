//! A tune's commands, each with its place in the text and in time: what a piano roll needs to show and rewrite them.

use std::ops::Range;

use anyhow::{Result, anyhow, ensure};

use super::instrument::INSTRUMENTS;
use super::parse::{self, Command};
use super::render::Clock;
use super::{MAX_TEXT_BYTES, TextError, score};
use crate::Position;

/// A tune, with its repeats played out.
#[derive(Clone, Debug)]
pub struct Outline {
    /// The first has no name, and holds what comes before any.
    pub channels: Vec<Channel>,
    /// Its length.
    pub beats: f64,
    /// The beat of its `$`.
    pub loop_start: Option<f64>,
    clock: Clock,
}

/// One voice.
#[derive(Clone, Debug)]
pub struct Channel {
    /// In lower case.
    pub name: String,
    /// The place in the text after its first label.
    pub start: usize,
    /// The place after its last command.
    pub end: usize,
    /// In the order in which they are followed.
    pub steps: Vec<Step>,
    /// The key that a `c` at its end would have.
    pub last_low_c: i32,
}

/// One pass through one command.
#[derive(Clone, Debug)]
pub struct Step {
    /// What it is.
    pub kind: StepKind,
    /// Its bytes in the text.
    pub span: Range<usize>,
    /// Empty unless it takes time.
    pub beats: Range<f64>,
    /// The key that a `c` in its place would have.
    pub low_c: i32,
}

/// The sorts of command that an editor tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "docs/sound.md describes the commands")]
pub enum StepKind {
    /// With its key, as MIDI numbers it.
    Note(i32),
    Rest,
    Tie,
    Slur,
    OctaveStep(i32),
    Tempo(i32),
    Volume(i32),
    Instrument,
    /// Either bracket.
    Repeat,
    LoopPoint,
    Other,
}

/// The names that may follow `@`.
pub fn instruments() -> impl Iterator<Item = &'static str> {
    INSTRUMENTS.into_iter().map(|(name, _)| name)
}

impl Outline {
    /// An error starts with its line.
    pub fn of(text: &str) -> Result<Self> {
        ensure!(text.len() <= MAX_TEXT_BYTES, "it is larger than the limit of {MAX_TEXT_BYTES} bytes");
        // No byte may move.
        let text = text.replace("\r\n", " \n").replace('\r', "\n");
        let explain = |error: TextError| {
            anyhow!("line {}: {}", Position::of(text.as_bytes(), error.span.start).line, error.cause)
        };
        let (labels, commands): (Vec<_>, Vec<_>) =
            parse::labelled_channels(&text).map_err(explain)?.into_iter().unzip();
        let channels = labels.into_iter().zip(&commands).map(|((name, start), commands)| Channel {
            name,
            start,
            end: commands.last().map_or(start, |(_, span)| span.end),
            steps: Vec::new(),
            last_low_c: score::FIRST_LOW_C,
        });
        let mut channels = Vec::from_iter(channels);
        let observe = |channel: usize, command: Command, span: &Range<usize>, beats: Range<f64>, low_c: i32| {
            channels[channel].last_low_c = low_c;
            channels[channel].steps.push(Step { kind: StepKind::of(command, low_c), span: span.clone(), beats, low_c });
        };
        let score = score::arrange_observed(&commands, observe).map_err(explain)?;
        Ok(Self { channels, beats: score.beats, loop_start: score.loop_start, clock: Clock::new(&score.tempos) })
    }

    /// The sample at which a beat is heard.
    pub fn sample(&self, beat: f64) -> usize {
        self.clock.sample(beat.max(0.0))
    }
}

impl StepKind {
    fn of(command: Command, low_c: i32) -> Self {
        match command {
            Command::Note(semitones, _) => Self::Note(low_c + semitones),
            Command::Rest(_) => Self::Rest,
            Command::Tie(_) => Self::Tie,
            Command::Slur => Self::Slur,
            Command::OctaveStep(step) => Self::OctaveStep(step),
            Command::Tempo(tempo) => Self::Tempo(tempo),
            Command::Volume(volume) => Self::Volume(volume),
            Command::Instrument(_) => Self::Instrument,
            Command::RepeatStart | Command::RepeatEnd(_) => Self::Repeat,
            Command::LoopPoint => Self::LoopPoint,
            _ => Self::Other,
        }
    }
}
