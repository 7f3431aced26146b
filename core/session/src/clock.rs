//! Sixty ticks a second, whatever the display's rate.

use std::time::Duration;

use everett_console::FRAME_RATE;

/// The time from one tick to the next.
pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / FRAME_RATE);
/// The most ticks that are due at once. Past that the game slows down, rather than leaping ahead.
const MAX_TICKS: f64 = 4.0;
/// How much of a tick early one may be taken, so that it does not have to wait for the display's next refresh.
const MAX_EARLY: f64 = 0.25;

/// Turns the front end's time, counted from any moment, into ticks.
#[derive(Default)]
pub struct Clock {
    last: Option<Duration>,
    /// Ticks that are due and not yet taken; below 0 if one was taken early.
    owed: f64,
}

impl Clock {
    /// How many ticks to play now. It may be asked at each refresh of a display, or at any other times.
    pub fn take(&mut self, now: Duration) -> u32 {
        let elapsed = self.last.replace(now).map_or(1.0, |last| now.saturating_sub(last).div_duration_f64(TICK));
        self.owed = (self.owed + elapsed).min(MAX_TICKS);
        // On a 60 Hz display, jitter in the timestamps must not turn 1, 1, 1, 1 into 0, 2, 0, 2.
        let is_in_step = (elapsed - 1.0).abs() < 0.2 && (self.owed - 1.0).abs() < 0.9;
        let ticks = if is_in_step { 1 } else { (self.owed + MAX_EARLY) as u32 };
        self.owed -= f64::from(ticks);
        ticks
    }

    /// When the next tick is due, for a front end that sleeps until then.
    pub fn next(&self) -> Duration {
        self.last.unwrap_or_default() + TICK.mul_f64(1.0 - self.owed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_minute_has_3600_ticks_on_any_display_and_one_for_each_refresh_at_60_hertz() {
        for hertz in [24.0, 30.0, 50.0, 59.94, 60.0, 75.0, 120.0, 144.0, 240.0_f64] {
            let mut clock = Clock::default();
            clock.take(Duration::ZERO);
            let with_jitter = |n: u32| Duration::from_secs_f64(f64::from(n) / hertz + f64::from(n % 3) / 1000.0);
            let ticks = Vec::from_iter((1..=(60.0 * hertz).round() as u32).map(|n| clock.take(with_jitter(n))));
            assert!(ticks.iter().sum::<u32>().abs_diff(3600) <= 1, "at {hertz} Hz");
            let uneven = ticks.iter().filter(|&&count| count != 1).count();
            assert!(!(59.0..61.0).contains(&hertz) || uneven <= 4, "{uneven} at {hertz} Hz");
        }
    }

    #[test]
    fn a_front_end_that_oversleeps_a_little_gets_one_tick_each_time_and_does_not_drift() {
        let mut clock = Clock::default();
        for _ in 0..3600 {
            assert_eq!(clock.take(clock.next() + Duration::from_millis(2)), 1);
        }
        assert!(clock.next().abs_diff(Duration::from_secs(60)) < 2 * TICK);
    }

    #[test]
    fn a_long_stall_is_not_made_up_for() {
        let mut clock = Clock::default();
        clock.take(Duration::ZERO);
        assert_eq!([60, 60].map(|seconds| clock.take(Duration::from_secs(seconds))), [4, 0]);
    }
}
