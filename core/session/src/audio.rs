//! The sound between the game and the sound card.
//!
//! Each keeps its own time, so the queue between them would slowly run dry or grow. Each tick's sound is therefore
//! resampled up to half a percent faster or slower, which nobody hears, to hold the queue's length steady.

use std::collections::VecDeque;

use everett_audio::SAMPLE_RATE;
use everett_console::FRAME_RATE;

/// The ticks of sound that should be left after the card has taken a block.
const RESERVE_TICKS: f64 = 2.0;
/// With this many more than it needs, the queue drops a tick's sound.
const MAX_EXCESS_TICKS: f64 = 5.0;
const MAX_CORRECTION: f64 = 0.005;
/// How fast the last sample fades when no more come, so that a pause does not click.
const DECAY: f32 = 0.995;

/// Pairs of a left and a right sample, at the card's rate.
pub struct AudioQueue {
    rate: f64,
    /// The samples that the card takes at a time.
    block: usize,
    samples: VecDeque<[f32; 2]>,
    /// The game's last sample, and how far past it the next one for the card lies.
    previous: [f32; 2],
    phase: f64,
    /// What the card got last.
    last: [f32; 2],
}

impl AudioQueue {
    /// For a card that plays `rate` samples a second.
    pub fn new(rate: u32) -> Self {
        Self { rate: rate.into(), block: 0, samples: VecDeque::new(), previous: [0.0; 2], phase: 0.0, last: [0.0; 2] }
    }

    /// Adds a tick's sound, for a card that will [`pull`](Self::pull) it.
    pub fn push(&mut self, sound: &[[i16; 2]]) {
        self.resample(sound, self.samples.len());
    }

    /// The next `count` samples.
    pub fn pull(&mut self, count: usize) -> impl Iterator<Item = [f32; 2]> {
        self.block = count;
        (0..count).map(|_| {
            self.last = self.samples.pop_front().unwrap_or(fade(self.last));
            self.last
        })
    }

    /// Takes a tick's sound and gives it straight back, for a card that is handed its sound ahead of time, as a
    /// browser's is. The card takes `block` samples at a time, and has `backlog` still to play.
    pub fn pass_through(&mut self, sound: &[[i16; 2]], backlog: usize, block: usize) -> Vec<[f32; 2]> {
        self.block = block;
        self.resample(sound, backlog);
        self.samples.drain(..).collect()
    }

    fn resample(&mut self, sound: &[[i16; 2]], mut backlog: usize) {
        let tick = self.rate / FRAME_RATE as f64;
        let target = self.block as f64 + RESERVE_TICKS * tick;
        if backlog == 0 {
            // It has run dry, and would again at once without a reserve.
            backlog = target as usize;
            self.samples.extend(std::iter::successors(Some(self.last), |&sample| Some(fade(sample))).take(backlog));
        }
        let excess_ticks = (backlog as f64 - target) / tick;
        if excess_ticks > MAX_EXCESS_TICKS {
            return;
        }
        let step = f64::from(SAMPLE_RATE) / self.rate * (1.0 + MAX_CORRECTION * excess_ticks.clamp(-1.0, 1.0));
        for pair in sound {
            let (from, to) = (self.previous, pair.map(|sample| f32::from(sample) / 32768.0));
            while self.phase < 1.0 {
                self.samples.push_back([0, 1].map(|side| from[side] + (to[side] - from[side]) * self.phase as f32));
                self.phase += step;
            }
            (self.previous, self.phase) = (to, self.phase - 1.0);
        }
    }
}

fn fade(pair: [f32; 2]) -> [f32; 2] {
    pair.map(|sample| sample * DECAY)
}

#[cfg(test)]
mod tests {
    use everett_audio::FRAME_SAMPLES;

    use super::*;

    const HALF: [[i16; 2]; FRAME_SAMPLES] = [[16384; 2]; FRAME_SAMPLES];

    #[test]
    fn a_card_whose_clock_is_off_neither_starves_nor_falls_behind() {
        for (rate, block, drift) in [(48_000, 512, 1.003), (48_000, 2048, 0.997), (44_100, 441, 1.003)] {
            let (mut queue, mut owed) = (AudioQueue::new(rate), 0.0);
            for tick in 0..3600 {
                let before = queue.samples.len();
                queue.push(&HALF);
                assert!(queue.samples.len() > before, "it skipped at tick {tick}");
                owed += f64::from(rate) * drift / 60.0;
                while owed >= block as f64 {
                    owed -= block as f64;
                    let gaps = queue.pull(block).filter(|&sample| sample != [0.5; 2]).count();
                    assert!(gaps == 0 || tick < 10, "it ran dry at tick {tick}");
                }
            }
        }
    }

    #[test]
    fn a_card_that_is_handed_its_sound_keeps_a_short_backlog_too() {
        for drift in [0.997, 1.003] {
            let (mut queue, mut backlog) = (AudioQueue::new(48_000), 0.0);
            for tick in 0..3600 {
                backlog += queue.pass_through(&HALF, backlog as usize, 512).len() as f64 - 800.0 * drift;
                assert!((1500.0..2700.0).contains(&backlog), "{backlog} at tick {tick}");
            }
        }
    }

    #[test]
    fn a_card_that_has_stopped_leaves_no_long_backlog() {
        let mut queue = AudioQueue::new(48_000);
        (0..1000).for_each(|_| queue.push(&HALF));
        assert!(queue.samples.len() <= 8 * FRAME_SAMPLES);
    }

    #[test]
    fn a_pause_fades_without_a_click() {
        let mut queue = AudioQueue::new(48_000);
        (0..4).for_each(|_| queue.push(&HALF));
        let played: Vec<f32> = queue.pull(10_000).map(|pair| pair[0]).skip_while(|&sample| sample < 0.5).collect();
        assert!(played.len() > 8000 && played[played.len() - 1] < 1e-4);
        assert!(played.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.01));
    }
}
