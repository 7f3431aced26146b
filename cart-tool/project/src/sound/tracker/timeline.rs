//! Follows a song's orders, jumps, loops and speeds, until it comes to a row that it has played.

use std::collections::HashMap;

use anyhow::Result;
use everett_audio::SAMPLE_RATE;

use super::commands::Memory;
use super::effect::{Control, Effect, Event, Tick};
use super::song::{END_OF_SONG, Format, Pattern, Song};
use crate::sound::check_length;

#[derive(Default)]
pub struct Timeline {
    pub rows: Vec<Row>,
    /// In samples.
    pub length: usize,
    /// The sample at which the row that would come next was first played.
    pub loop_start: usize,
}

pub struct Row {
    /// One for each channel.
    pub events: Vec<Event>,
    /// Each with its length in samples.
    pub ticks: Vec<(Tick, usize)>,
}

/// Two visits to a row are the same only if the pattern loops have as many turns left.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Place {
    order: usize,
    row: usize,
    turns_left: Vec<u8>,
}

struct Sequencer<'a> {
    song: &'a Song,
    place: Place,
    loop_starts: Vec<usize>,
    /// FastTracker starts the pattern after a loop at the loop's own first row.
    next_first_row: usize,
    speed: u32,
    tempo: u32,
}

pub fn follow(song: &Song) -> Result<Timeline> {
    let channels = song.channels.len();
    let place = Place { order: 0, row: 0, turns_left: vec![0; channels] };
    let (speed, tempo) = (song.speed, song.tempo);
    let mut sequencer = Sequencer { song, place, loop_starts: vec![0; channels], next_first_row: 0, speed, tempo };
    let mut memories = vec![Memory::NEW; channels];
    let (mut timeline, mut starts) = (Timeline::default(), HashMap::new());
    sequencer.enter(0, 0);
    while let Some(pattern) = sequencer.pattern(sequencer.place.order) {
        if let Some(start) = starts.insert(sequencer.place.clone(), timeline.length) {
            timeline.loop_start = start;
            break;
        }
        let cells = memories.iter_mut().zip(&pattern.cells[sequencer.place.row * channels..]);
        let events: Vec<_> = cells.map(|(memory, &cell)| memory.decode(song, cell)).collect();
        let ticks = sequencer.time(&events);
        timeline.length += ticks.iter().map(|(_, samples)| samples).sum::<usize>();
        check_length(timeline.length as u64, SAMPLE_RATE)?;
        sequencer.advance(&events, pattern.rows);
        timeline.rows.push(Row { events, ticks });
    }
    Ok(timeline)
}

impl<'a> Sequencer<'a> {
    fn pattern(&self, order: usize) -> Option<&'a Pattern> {
        self.song.patterns.get(*self.song.orders.get(order)?)
    }

    /// Goes to the first order from this one on that has a pattern.
    fn enter(&mut self, order: usize, row: usize) {
        let count = self.song.orders.len();
        let rest = (order..count).take_while(|&order| self.song.orders[order] != END_OF_SONG);
        let mut orders = rest.chain(self.song.restart..count).chain(0..count);
        let Some((order, pattern)) = orders.find_map(|order| Some((order, self.pattern(order)?))) else { return };
        (self.place.order, self.place.row) = (order, if row < pattern.rows { row } else { 0 });
        self.next_first_row = 0;
        if self.song.format == Format::S3m {
            self.loop_starts.fill(0);
        }
    }

    fn time(&mut self, events: &[Event]) -> Vec<(Tick, usize)> {
        let (song, old_tempo) = (self.song, self.tempo);
        let (mut repeats, mut extra_ticks, mut tempo_slide) = (None, 0, 0);
        for effect in events.iter().flat_map(Event::effects) {
            match effect {
                Effect::Speed(speed @ 1..) => self.speed = speed.into(),
                Effect::Set(Control::Tempo, tempo) => self.tempo = tempo as u32,
                Effect::Slide(Control::Tempo, amount, _) => tempo_slide += i32::from(amount),
                Effect::RowDelay(rows) if repeats.is_none() || !song.has_letter_commands() => repeats = Some(rows),
                Effect::TickDelay(ticks) => extra_ticks += u32::from(ticks),
                _ => {}
            }
        }
        let is_protracker = song.format == Format::Mod && song.rules.original_tracker;
        let speed = self.speed + extra_ticks;
        let tick = |index: u32| {
            let is_first = index == 0 || index.is_multiple_of(speed) && (is_protracker || song.has_letter_commands());
            if !is_first && tempo_slide != 0 {
                self.tempo = self.tempo.saturating_add_signed(tempo_slide).clamp(32, 255);
            }
            // The Amiga's timer is already running when ProTracker sets it.
            let tempo = if is_protracker && index == 0 && speed > 1 { old_tempo } else { self.tempo };
            (Tick { index, speed, is_first }, (SAMPLE_RATE * 5 / (2 * tempo)) as usize)
        };
        (0..speed * (1 + u32::from(repeats.unwrap_or(0)))).map(tick).collect()
    }

    fn advance(&mut self, events: &[Event], rows: usize) {
        let format = self.song.format;
        let (mut jump, mut break_row, mut loop_row) = (None, None, None);
        for (channel, event) in events.iter().enumerate() {
            for effect in event.effects() {
                match effect {
                    Effect::Jump(order) => {
                        jump = Some(usize::from(order));
                        // In MOD and XM, a jump forgets a break to its left.
                        break_row = break_row.filter(|_| self.song.has_letter_commands());
                        self.next_first_row = 0;
                    }
                    Effect::Break(row) => break_row = Some(usize::from(row)),
                    Effect::Loop(turns) => loop_row = self.turn_loop(channel, turns).or(loop_row),
                    _ => {}
                }
            }
        }
        let leaves_loop = match format {
            Format::Mod | Format::Xm => jump.is_some() || break_row.is_some(),
            Format::It => jump.is_some(),
            Format::S3m => false,
        };
        let Place { order, row, .. } = self.place;
        match loop_row.filter(|_| !leaves_loop) {
            Some(start) if start < rows => self.place.row = start,
            _ if jump.is_some() || break_row.is_some() => self.enter(jump.unwrap_or(order + 1), break_row.unwrap_or(0)),
            None if row + 1 < rows => self.place.row += 1,
            _ => self.enter(order + 1, self.next_first_row),
        }
    }

    /// The row to go back to, if any.
    fn turn_loop(&mut self, channel: usize, turns: u8) -> Option<usize> {
        // Scream Tracker has one loop for all channels.
        let channel = if self.song.format == Format::S3m { 0 } else { channel };
        let (start, left) = (&mut self.loop_starts[channel], &mut self.place.turns_left[channel]);
        if turns == 0 {
            *start = self.place.row;
            return None;
        }
        *left = left.checked_sub(1).unwrap_or(turns);
        match self.song.format {
            Format::S3m | Format::It if *left == 0 => *start = self.place.row + 1,
            Format::Xm => self.next_first_row = *start,
            _ => {}
        }
        (*left > 0).then_some(*start)
    }
}
