//! An instrument's volume, panning or pitch over the ticks of a note.

use std::ops::RangeInclusive;

#[derive(Clone, Default)]
pub struct Envelope {
    pub enabled: bool,
    /// A new note goes on from where the last had reached.
    pub carries: bool,
    /// Ticks, which never go down, and values from 0 or -1 to 1.
    pub points: Vec<(u32, f32)>,
    /// In ticks.
    pub repeat: Option<RangeInclusive<u32>>,
    /// In force until the key is released.
    pub sustain: Option<RangeInclusive<u32>>,
}

/// How far one note is through one envelope.
#[derive(Clone, Copy, Default)]
pub struct Cursor {
    pub enabled: bool,
    pub tick: u32,
}

impl Envelope {
    /// The loops are given as indices of points.
    pub fn new(enabled: bool, mut points: Vec<(u32, f32)>, repeat: Option<[u8; 2]>, sustain: Option<[u8; 2]>) -> Self {
        let mut latest = 0;
        for (tick, _) in &mut points {
            latest = latest.max(*tick);
            *tick = latest;
        }
        let ticks = |[first, last]: [u8; 2]| {
            Some(points.get(usize::from(first.min(last)))?.0..=points.get(usize::from(last))?.0)
        };
        Self { enabled, carries: false, repeat: repeat.and_then(ticks), sustain: sustain.and_then(ticks), points }
    }

    /// None if it has no points.
    pub fn value(&self, tick: u32) -> Option<f32> {
        let next = self.points.partition_point(|&(start, _)| start < tick);
        Some(match (self.points.get(next.wrapping_sub(1)), self.points.get(next)) {
            (Some(&(start, from)), Some(&(end, to))) => {
                from + (to - from) * (tick - start) as f32 / (end - start) as f32
            }
            (before, after) => before.or(after)?.1,
        })
    }

    pub fn has_ended(&self, tick: u32) -> bool {
        self.points.last().is_some_and(|&(last, _)| tick > last)
    }

    /// The tick after this one in Impulse Tracker, which plays a loop's last tick.
    pub fn next_it(&self, tick: u32, is_held: bool) -> u32 {
        match self.sustain.as_ref().filter(|_| is_held).or(self.repeat.as_ref()) {
            Some(ticks) if tick >= *ticks.end() => *ticks.start(),
            _ => tick + 1,
        }
    }

    /// Likewise in FastTracker, which does not, and which leaves a loop that ends at the sustain point on release.
    pub fn next_xm(&self, tick: u32, is_held: bool) -> u32 {
        let is_sustain = |tick: u32| self.sustain.as_ref().is_some_and(|ticks| *ticks.end() == tick);
        match &self.repeat {
            _ if is_held && is_sustain(tick) => tick,
            Some(ticks) if tick + 1 == *ticks.end() && (is_held || !is_sustain(tick + 1)) => *ticks.start(),
            _ => tick + 1,
        }
    }
}
