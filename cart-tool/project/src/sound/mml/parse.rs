//! From text to each channel's commands.

use std::ops::{Range, RangeInclusive};

use super::instrument::{Envelope, INSTRUMENTS, Instrument};
use super::{MAX_CHANNELS, TextError};

/// A note's length as written.
#[derive(Clone, Copy)]
pub struct Length {
    /// How many would fill a whole note. None stands for the channel's default.
    pub division: Option<i32>,
    pub dots: i32,
}

#[derive(Clone, Copy)]
pub enum Command {
    /// Semitones above the octave's C.
    Note(i32, Length),
    Rest(Length),
    /// Lengthens the last note or rest.
    Tie(Length),
    /// Joins the next note to the last.
    Slur,
    DefaultLength(Length),
    Octave(i32),
    OctaveStep(i32),
    Transpose(i32),
    Tempo(i32),
    Volume(i32),
    Gate(i32),
    Instrument(Instrument),
    Envelope(Envelope),
    Duty(i32),
    Pan(i32),
    Vibrato {
        cents: i32,
        hertz: i32,
    },
    RepeatStart,
    RepeatEnd(i32),
    LoopPoint,
}

/// Commands, each with its place in the text.
pub type Channel = Vec<(Command, Range<usize>)>;

/// A channel's name, and the place after the colon of its first label.
pub type Label = (String, usize);

pub fn channels(text: &str) -> Result<Vec<Channel>, TextError> {
    Ok(labelled_channels(text)?.into_iter().map(|(_, channel)| channel).collect())
}

pub fn labelled_channels(text: &str) -> Result<Vec<(Label, Channel)>, TextError> {
    let text = text.to_ascii_lowercase();
    // What comes before any label is a channel with no name.
    let mut channels: Vec<(Label, Channel)> = vec![Default::default()];
    let (mut current, mut line_start) = (0, 0);
    for line in text.split('\n') {
        let code = line.split(';').next().and_then(|code| code.split("//").next()).unwrap_or(line);
        let mut scanner = Scanner { rest: code, end: line_start + code.len() };
        line_start += line.len() + 1;

        if let Some((name, span)) = scanner.label() {
            current = channels.iter().position(|((other, _), _)| *other == name).unwrap_or(channels.len());
            if current > MAX_CHANNELS {
                return Err(TextError::at(&span, format!("a tune has at most {MAX_CHANNELS} named channels")));
            } else if current == channels.len() {
                channels.push(((name.into(), scanner.position()), Channel::new()));
            }
        }
        while let Some(command) = scanner.command()? {
            channels[current].1.push(command);
        }
    }
    Ok(channels)
}

/// Reads one line, in lower case and without its comment.
struct Scanner<'a> {
    rest: &'a str,
    /// Where `rest` ends in the whole text.
    end: usize,
}

impl<'a> Scanner<'a> {
    fn position(&self) -> usize {
        self.end - self.rest.len()
    }

    fn skip_spaces(&mut self) -> usize {
        self.rest = self.rest.trim_start();
        self.position()
    }

    fn take(&mut self, word: &str) -> bool {
        self.rest.trim_start().strip_prefix(word).map(|rest| self.rest = rest).is_some()
    }

    fn label(&mut self) -> Option<(&'a str, Range<usize>)> {
        let start = self.skip_spaces();
        let (name, rest) = self.rest.split_once(':')?;
        let name = name.trim_end();
        let is_name = !name.is_empty() && name.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter));
        is_name.then(|| {
            self.rest = rest;
            (name, start..start + name.len())
        })
    }

    fn command(&mut self) -> Result<Option<(Command, Range<usize>)>, TextError> {
        while self.take("|") {}
        let start = self.skip_spaces();
        let Some(letter) = self.rest.chars().next() else { return Ok(None) };
        self.rest = &self.rest[letter.len_utf8()..];
        let command = match letter {
            'a'..='g' => {
                let natural = [9, 11, 0, 2, 4, 5, 7][letter as usize - 'a' as usize];
                Command::Note(natural + self.accidentals(), self.length()?)
            }
            'r' => Command::Rest(self.length()?),
            '^' => Command::Tie(self.length()?),
            '&' if self.is_at_number() => Command::Tie(self.length()?),
            '&' => Command::Slur,
            'l' if self.is_at_number() => Command::DefaultLength(self.length()?),
            'l' => return Err(TextError::at(&(start..self.position()), "l needs a length, as in l8")),
            'o' => Command::Octave(self.number("an octave", 0..=8)?),
            '>' => Command::OctaveStep(1),
            '<' => Command::OctaveStep(-1),
            'k' => Command::Transpose(self.number("a transposition", -48..=48)?),
            't' => Command::Tempo(self.number("a tempo", 10..=999)?),
            'v' => Command::Volume(self.number("a volume", 0..=15)?),
            'q' => Command::Gate(self.number("the part of a note that is held", 1..=8)?),
            '@' => self.named_command(start)?,
            '[' => Command::RepeatStart,
            ']' if self.is_at_number() => Command::RepeatEnd(self.number("a repeat count", 1..=9999)?),
            ']' => Command::RepeatEnd(2),
            '$' => Command::LoopPoint,
            _ => {
                return Err(TextError::at(&(start..self.position()), format!("{letter:?} is not a note or a command")));
            }
        };
        Ok(Some((command, start..self.position())))
    }

    /// No name begins another, so notes may follow one without a space.
    fn named_command(&mut self, start: usize) -> Result<Command, TextError> {
        if let Some(&(_, instrument)) = INSTRUMENTS.iter().find(|(name, _)| self.take(name)) {
            Ok(Command::Instrument(instrument))
        } else if self.take("duty") {
            Ok(Command::Duty(self.number("a duty", 1..=99)?))
        } else if self.take("pan") {
            Ok(Command::Pan(self.number("a pan", -100..=100)?))
        } else if self.take("vibrato") {
            let cents = self.argument("a vibrato's depth in cents", 0..=1200)?;
            Ok(Command::Vibrato { cents, hertz: self.number("a vibrato's rate", 1..=50)? })
        } else if self.take("env") {
            Ok(Command::Envelope(Envelope {
                attack: f64::from(self.argument("an attack in milliseconds", 0..=10_000)?) / 1000.0,
                decay: f64::from(self.argument("a decay in milliseconds", 0..=10_000)?) / 1000.0,
                sustain: f64::from(self.argument("a sustain level", 0..=100)?) / 100.0,
                release: f64::from(self.number("a release in milliseconds", 0..=10_000)?) / 1000.0,
            }))
        } else {
            self.rest = self.rest.trim_start_matches(char::is_alphanumeric);
            let names = INSTRUMENTS.map(|(name, _)| name).join(", ");
            Err(TextError::at(
                &(start..self.position()),
                format!("after @ comes env, duty, pan, vibrato or one of {names}"),
            ))
        }
    }

    fn accidentals(&mut self) -> i32 {
        let signs = [("+", 1), ("#", 1), ("-", -1)];
        std::iter::from_fn(|| signs.iter().find(|(sign, _)| self.take(sign)).map(|(_, semitones)| semitones)).sum()
    }

    fn length(&mut self) -> Result<Length, TextError> {
        let division = if self.is_at_number() { Some(self.number("a length", 1..=192)?) } else { None };
        Ok(Length { division, dots: std::iter::from_fn(|| self.take(".").then_some(1)).sum() })
    }

    fn is_at_number(&self) -> bool {
        self.rest.trim_start().starts_with(|letter: char| letter.is_ascii_digit())
    }

    /// A number that another follows.
    fn argument(&mut self, what: &str, range: RangeInclusive<i32>) -> Result<i32, TextError> {
        let number = self.number(what, range)?;
        self.take(",");
        Ok(number)
    }

    fn number(&mut self, what: &str, range: RangeInclusive<i32>) -> Result<i32, TextError> {
        let start = self.skip_spaces();
        let written = self.rest;
        let digits = written.strip_prefix(['+', '-']).unwrap_or(written);
        self.rest = digits.trim_start_matches(|letter: char| letter.is_ascii_digit());
        written[..self.position() - start].parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let cause = format!("{what} is a number from {} to {}", range.start(), range.end());
            TextError::at(&(start..self.position()), cause)
        })
    }
}
