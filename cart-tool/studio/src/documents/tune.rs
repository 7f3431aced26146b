//! What the piano roll does to a tune. Each change rewrites only the commands that it must, so comments, bar lines,
//! repeats and spelling stay. A note inside a repeat is one command, so changing it changes every pass.

use std::ops::Range;

use anyhow::{Context, Result, ensure};
use everett_project::editing::{Channel, Outline, Step, StepKind};

use super::text::Text;

/// The parts of a beat in which lengths are counted: a whole note has 192.
pub const BEAT: i64 = 48;
/// Four beats.
pub const BAR: i64 = 4 * BEAT;

const NOTE_NAMES: [&str; 12] = ["c", "c+", "d", "d+", "e", "f", "f+", "g", "g+", "a", "a+", "b"];
/// A channel's last line takes more notes until it is this long.
const LINE_LENGTH: usize = 64;
/// A channel of rests that holds the loop point, where no other has a place for it.
const LOOP_CHANNEL: &str = "loop";

/// A note as the piano roll shows it, with its ties.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// When it sounds, in 48ths of a beat.
    pub time: Range<i64>,
    /// As MIDI numbers it.
    pub key: i32,
    /// Its command in the text.
    pub span: Range<usize>,
    /// Whether this is a later pass of a repeat.
    pub is_repeated: bool,
}

/// A tune's text and what it means.
#[derive(Clone)]
pub struct Tune {
    /// The file.
    pub text: Text,
    /// Its commands, in time.
    pub outline: Outline,
}

/// Beats as 48ths.
pub fn ticks(beats: f64) -> i64 {
    (beats * BEAT as f64).round() as i64
}

fn time(step: &Step) -> Range<i64> {
    ticks(step.beats.start)..ticks(step.beats.end)
}

fn takes_time(step: &Step) -> bool {
    matches!(step.kind, StepKind::Note(_) | StepKind::Rest | StepKind::Tie)
}

/// A note cannot be written across one of these without moving it.
fn is_barrier(step: &Step) -> bool {
    matches!(step.kind, StepKind::Repeat | StepKind::Tempo(_) | StepKind::LoopPoint)
}

/// A channel's notes, in order.
pub fn notes(channel: &Channel) -> Vec<Note> {
    let (mut notes, mut furthest): (Vec<Note>, _) = (Vec::new(), 0);
    for step in &channel.steps {
        match (step.kind, notes.last_mut()) {
            (StepKind::Note(key), _) => {
                notes.push(Note {
                    time: time(step),
                    key,
                    span: step.span.clone(),
                    is_repeated: step.span.start < furthest,
                });
            }
            (StepKind::Tie, Some(note)) if note.time.end == time(step).start => note.time.end = time(step).end,
            _ => {}
        }
        furthest = furthest.max(step.span.end);
    }
    notes
}

/// A length as MML: one number if it can be, and otherwise several that add up.
fn lengths(mut left: i64) -> Vec<String> {
    let mut parts = Vec::new();
    while left > 0 {
        let dotted = Some(left / 3 * 2).filter(|&plain| left % 9 == 0 && BAR % plain == 0);
        let is_usual = |length: &i64| BAR % length == 0 && (left % 3 != 0 || length % 3 == 0);
        let length = dotted.or((1..=left.min(BAR)).rev().find(is_usual)).unwrap_or(1);
        parts.push(format!("{}{}", BAR / length, if dotted.is_some() { "." } else { "" }));
        left -= if dotted.is_some() { left } else { length };
    }
    parts
}

/// A note, a rest or a tie. A note in another octave goes there and back, so that those after it stay as they are.
fn spell(kind: StepKind, length: i64, low_c: i32) -> String {
    match kind {
        _ if length <= 0 => String::new(),
        StepKind::Note(key) => {
            let (octaves, name) = ((key - low_c).div_euclid(12), NOTE_NAMES[(key - low_c).rem_euclid(12) as usize]);
            let [there, back] = if octaves > 0 { [">", "<"] } else { ["<", ">"] }
                .map(|sign| sign.repeat(octaves.unsigned_abs() as usize));
            format!("{there}{name}{}{back}", lengths(length).join("^"))
        }
        StepKind::Tie => format!("^{}", lengths(length).join("^")),
        _ => format!("r{}", lengths(length).join(" r")),
    }
}

fn join(parts: &[String]) -> String {
    Vec::from_iter(parts.iter().map(String::as_str).filter(|part| !part.is_empty())).join(" ")
}

impl Tune {
    /// Fails with what is wrong with the MML.
    pub fn parse(text: Text) -> Result<Self> {
        Ok(Self { outline: Outline::of(text.as_str())?, text })
    }

    /// Its length.
    pub fn end(&self) -> i64 {
        ticks(self.outline.beats)
    }

    /// Makes changes that do not overlap, or none if the result would not play.
    fn apply(&mut self, mut changes: Vec<(Range<usize>, String)>) -> Result<()> {
        changes.sort_by_key(|(span, _)| std::cmp::Reverse(span.start));
        let mut source = self.text.as_str().to_owned();
        for (mut span, new) in changes {
            if new.is_empty() && source[..span.start].ends_with(' ') {
                span.start -= usize::from(source[span.end..].chars().next().is_none_or(char::is_whitespace));
            }
            source.replace_range(span, &new);
        }
        let mut text = self.text.clone();
        text.replace(0..text.as_str().len(), &source);
        *self = Self::parse(text)?;
        Ok(())
    }

    /// Puts a note over a stretch of a channel, or with no key silence. A note stops short at the edge of a repeat, a
    /// change of tempo or the loop point.
    pub fn paint(&mut self, channel: usize, mut stretch: Range<i64>, key: Option<i32>) -> Result<()> {
        let (found, old_end) = (self.outline.channels.get(channel).context("There is no such channel.")?, self.end());
        let (steps, kind) = (&found.steps, key.map_or(StepKind::Rest, StepKind::Note));
        let Some(first) = steps.iter().position(|step| takes_time(step) && time(step).end > stretch.start) else {
            if key.is_some() {
                let gap = spell(StepKind::Rest, stretch.start - steps.last().map_or(0, |step| time(step).end), 0);
                self.append(channel, &join(&[gap, spell(kind, stretch.end - stretch.start, found.last_low_c)]))?;
            }
            return self.finish_painting(channel, old_end);
        };
        let barrier = steps[first..].iter().position(is_barrier).map(|count| first + count);
        stretch.end = barrier.map_or(stretch.end, |barrier| stretch.end.min(time(&steps[barrier]).start));

        let (mut changes, mut has_reached_end) = (Vec::new(), false);
        for (index, step) in steps.iter().enumerate().take(barrier.unwrap_or(steps.len())).skip(first) {
            let Range { start, end } = time(step);
            let is_exact = [step.beats.start, step.beats.end]
                .iter()
                .all(|beats| (beats * BEAT as f64 - ticks(*beats) as f64).abs() < 1e-4);
            let new = match step.kind {
                StepKind::Slur => String::new(),
                // What was tied to a note that has gone would lengthen the new one.
                StepKind::Tie if has_reached_end => spell(StepKind::Rest, end - start, 0),
                _ if !takes_time(step) => continue,
                _ if has_reached_end => break,
                _ => {
                    let (head, tail) = (
                        spell(step.kind, stretch.start - start, step.low_c),
                        spell(StepKind::Rest, end - stretch.end, 0),
                    );
                    join(&[
                        head,
                        spell(kind, if index == first { stretch.end - stretch.start } else { 0 }, step.low_c),
                        tail,
                    ])
                }
            };
            ensure!(is_exact, "These notes lie between the piano roll's steps: change them in the text.");
            has_reached_end |= end >= stretch.end;
            changes.push((step.span.clone(), new));
        }
        // A tie just past the barrier belonged to the old note too.
        if let Some(barrier) = barrier.filter(|&barrier| {
            !steps[first..barrier]
                .iter()
                .any(|it| takes_time(it) && it.kind != StepKind::Tie && time(it).start >= stretch.end)
        }) {
            let ties =
                steps[barrier..].iter().filter(|step| takes_time(step)).take_while(|step| step.kind == StepKind::Tie);
            for tie in ties {
                if changes.iter().all(|(span, _)| *span != tie.span) {
                    changes.push((tie.span.clone(), spell(StepKind::Rest, time(tie).end - time(tie).start, 0)));
                }
            }
        }
        self.apply(changes)?;
        self.finish_painting(channel, old_end)
    }

    /// Takes out a note, though it be tied across a barrier.
    pub fn erase(&mut self, channel: usize, note: &Note) -> Result<()> {
        self.paint(channel, note.time.clone(), None)
    }

    /// Drops each step down an octave that a step up follows, and makes a tune that has grown a whole number of bars.
    fn finish_painting(&mut self, channel: usize, old_end: i64) -> Result<()> {
        loop {
            let is_pair = |pair: &&[Step]| matches!((pair[0].kind, pair[1].kind), (StepKind::OctaveStep(one), StepKind::OctaveStep(other)) if one == -other);
            let is_new = |pair: &&[Step]| self.text.as_str().get(pair[0].span.end..pair[1].span.start) == Some(" ");
            let Some(pair) = self.outline.channels[channel].steps.windows(2).filter(is_pair).find(is_new) else {
                break;
            };
            self.apply(vec![(pair[0].span.start..pair[1].span.end, " ".into())])?;
        }
        match (BAR - self.end() % BAR) % BAR {
            missing if missing > 0 && self.end() > old_end => self.append(channel, &spell(StepKind::Rest, missing, 0)),
            _ => Ok(()),
        }
    }

    /// Adds commands at the end of a channel.
    fn append(&mut self, channel: usize, commands: &str) -> Result<()> {
        let Channel { name, end, steps, .. } = &self.outline.channels[channel];
        let line = self.text.line(self.text.line_of(*end));
        let is_setup = !steps.iter().any(takes_time) && !steps.is_empty();
        let change = match name.is_empty() || end - line.start < LINE_LENGTH && !is_setup {
            true => (*end..*end, format!(" {commands}")),
            false => (line.end..line.end, format!("{}{name}: {commands}", self.text.line_end())),
        };
        self.apply(vec![change])
    }

    /// Makes it a number of bars long, by adding rests or taking out those at the end. It cuts no note.
    pub fn set_bars(&mut self, bars: i64) -> Result<()> {
        let mut changes = Vec::new();
        for channel in &self.outline.channels {
            let rests = channel
                .steps
                .iter()
                .rev()
                .take_while(|step| !is_barrier(step) && (step.kind == StepKind::Rest || !takes_time(step)));
            let rests = rests.filter(|step| step.kind == StepKind::Rest && time(step).end > bars * BAR);
            changes
                .extend(rests.map(|step| (step.span.clone(), spell(StepKind::Rest, bars * BAR - time(step).start, 0))));
        }
        self.apply(changes)?;
        let length = |channel: &Channel| channel.steps.last().map_or(0, |step| time(step).end);
        let longest = self.outline.channels.iter().enumerate().rev().max_by_key(|(index, it)| (length(it), *index > 0));
        match longest.map(|(index, _)| index) {
            Some(longest) if self.end() < bars * BAR => {
                self.append(longest, &spell(StepKind::Rest, bars * BAR - self.end(), 0))
            }
            _ => Ok(()),
        }
    }

    /// A channel's commands before its first note.
    pub fn setup(&self, channel: usize) -> impl DoubleEndedIterator<Item = &Step> {
        let steps = &self.outline.channels[channel].steps;
        steps[..steps.iter().position(|step| matches!(step.kind, StepKind::Note(_))).unwrap_or(steps.len())].iter()
    }

    fn set_up(&mut self, channel: usize, is_old: fn(StepKind) -> bool, command: String) -> Result<()> {
        let start = self.outline.channels[channel].start;
        let change = match self.setup(channel).rfind(|step| is_old(step.kind)) {
            Some(old) => (old.span.clone(), command),
            None if start == 0 => (0..0, format!("{command} ")),
            None => (start..start, format!(" {command}")),
        };
        self.apply(vec![change])
    }

    /// Chooses the instrument that a channel starts with.
    pub fn set_instrument(&mut self, channel: usize, name: &str) -> Result<()> {
        self.set_up(channel, |kind| kind == StepKind::Instrument, format!("@{name}"))
    }

    /// Chooses the volume that it starts with.
    pub fn set_volume(&mut self, channel: usize, volume: i32) -> Result<()> {
        self.set_up(channel, |kind| matches!(kind, StepKind::Volume(_)), format!("v{volume}"))
    }

    /// The command that gives the tempo at the start.
    fn first_tempo(&self) -> Option<&Step> {
        let mut steps = self.outline.channels.iter().flat_map(|channel| &channel.steps);
        steps.rfind(|step| matches!(step.kind, StepKind::Tempo(_)) && step.beats.start == 0.0)
    }

    /// The beats a minute at the start.
    pub fn tempo(&self) -> i32 {
        if let Some(StepKind::Tempo(tempo)) = self.first_tempo().map(|step| step.kind) { tempo } else { 120 }
    }

    /// Sets that.
    pub fn set_tempo(&mut self, tempo: i32) -> Result<()> {
        let change = match self.first_tempo() {
            Some(step) => (step.span.clone(), format!("t{tempo}")),
            None => (0..0, format!("t{tempo}{}", self.text.line_end())),
        };
        self.apply(vec![change])
    }

    /// Adds a channel on a line at the end.
    pub fn add_channel(&mut self, name: &str, commands: &str) -> Result<()> {
        let is_free = |name: &String| self.outline.channels.iter().all(|channel| channel.name != *name);
        let name = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name}{number}"))).find(is_free);
        let (end, line_end) = (self.text.as_str().len(), self.text.line_end());
        let before = if self.text.line(usize::MAX).is_empty() { "" } else { line_end };
        self.apply(vec![(end..end, format!("{before}{}: {commands}{line_end}", name.unwrap_or_default()))])
    }

    /// Chooses where the tune goes back to when it ends.
    pub fn set_loop(&mut self, tick: i64) -> Result<()> {
        ensure!(tick == 0 || tick < self.end(), "The loop point must come before the end of the tune.");
        let mut changes = Vec::new();
        for channel in &self.outline.channels {
            let is_ours = channel.name == LOOP_CHANNEL && notes(channel).is_empty();
            let old = channel
                .steps
                .iter()
                .filter(|step| step.kind == StepKind::LoopPoint || is_ours && step.kind == StepKind::Rest);
            changes.extend(old.map(|step| (step.span.clone(), String::new())));
        }
        changes.dedup();
        self.apply(changes)?;
        if tick == 0 {
            return Ok(());
        }
        let channels = &self.outline.channels;
        let place = channels.iter().find_map(|Channel { steps, .. }| {
            let step = steps.iter().find(|step| {
                takes_time(step) && step.kind != StepKind::Tie && step.beats.start * BEAT as f64 == tick as f64
            })?;
            (steps.iter().filter(|other| other.span == step.span).count() == 1).then_some(step.span.start)
        });
        let commands = format!("{} $", spell(StepKind::Rest, tick, 0));
        match (place, channels.iter().position(|it| it.name == LOOP_CHANNEL && it.steps.is_empty())) {
            (Some(place), _) => self.apply(vec![(place..place, "$ ".into())]),
            (None, Some(ours)) => self.append(ours, &commands),
            (None, None) => self.add_channel(LOOP_CHANNEL, &commands),
        }
    }
}
