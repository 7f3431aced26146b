//! Sixty ticks a second, whatever the display's rate.

use std::time::{Duration, Instant};

use everett_console::FRAME_RATE;

pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / FRAME_RATE);
/// The ticks that are made up for after a delay. Past that the game slows down, rather than leaping ahead.
const MAX_BACKLOG: u32 = 4;

pub struct Clock {
    next: Instant,
}

impl Clock {
    pub fn new(now: Instant) -> Self {
        Self { next: now }
    }

    /// When the next tick is due.
    pub fn next(&self) -> Instant {
        self.next
    }

    /// Takes a tick, if one is due.
    pub fn take(&mut self, now: Instant) -> bool {
        let Some(late) = now.checked_duration_since(self.next) else { return false };
        self.next += TICK + late.saturating_sub(MAX_BACKLOG * TICK);
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks(clock: &mut Clock, now: Instant) -> usize {
        std::iter::from_fn(|| clock.take(now).then_some(())).count()
    }

    #[test]
    fn a_minute_has_3600_ticks_at_any_refresh_rate() {
        for hertz in [24, 30, 50, 60, 75, 144, 240] {
            let start = Instant::now();
            let mut clock = Clock::new(start + TICK / 2);
            let refreshes = (1..=60 * hertz).map(|count| start + Duration::from_secs(1) * count / hertz);
            assert_eq!(refreshes.map(|now| ticks(&mut clock, now)).sum::<usize>(), 3600, "at {hertz} Hz");
        }
    }

    #[test]
    fn a_long_stall_is_not_made_up_for() {
        let start = Instant::now();
        assert_eq!(ticks(&mut Clock::new(start), start + Duration::from_secs(60)), MAX_BACKLOG as usize + 1);
    }
}
