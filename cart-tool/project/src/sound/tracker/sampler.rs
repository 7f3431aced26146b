//! Reads a sample at any rate, through its loops.

use everett_audio::SAMPLE_RATE;

use super::song::{Loop, Sample};

/// One frame, in a position.
const ONE: u64 = 1 << 32;

pub struct Sampler<'a> {
    sample: &'a Sample,
    repeat: Option<&'a Loop>,
    /// The way back through a ping-pong loop counts on past the loop's end, so this only ever grows or wraps.
    position: u64,
    /// On an Amiga, another sample takes over only when this one comes to its end or its loop's.
    pub queued: Option<&'a Sample>,
}

impl<'a> Sampler<'a> {
    pub fn new(sample: &'a Sample, frame: usize) -> Self {
        let repeat = sample.sustain.as_ref().or(sample.repeat.as_ref());
        Self { sample, repeat, position: frame as u64 * ONE, queued: None }
    }

    /// Leaves the sustain loop.
    pub fn release(&mut self) {
        if self.sample.sustain.is_some() {
            self.position = self.index((self.position / ONE) as usize) as u64 * ONE + self.position % ONE;
            self.repeat = self.sample.repeat.as_ref();
        }
    }

    pub fn has_ended(&self) -> bool {
        self.repeat.is_none() && self.queued.is_none() && self.position >= self.sample.frames.len() as u64 * ONE
    }

    /// Where a position stops being a frame's index, and where it wraps.
    fn ends(&self) -> (usize, u64) {
        let end = self.repeat.map_or(self.sample.frames.len(), |repeat| repeat.frames.end);
        let way_back = self.repeat.filter(|repeat| repeat.ping_pong).map_or(0, |repeat| repeat.frames.len());
        (end, (end + way_back) as u64 * ONE)
    }

    fn index(&self, position: usize) -> usize {
        let Some(Loop { frames, ping_pong }) = self.repeat.filter(|it| position >= it.frames.end) else {
            return position;
        };
        let (turns, within) = ((position - frames.start) / frames.len(), (position - frames.start) % frames.len());
        if *ping_pong && turns % 2 == 1 { frames.end - 1 - within } else { frames.start + within }
    }

    /// Returns whether there is more to play.
    fn wrap(&mut self, limit: u64) -> bool {
        let overshoot = self.position - limit;
        if let Some(sample) = self.queued.take() {
            (self.sample, self.repeat) = (sample, sample.repeat.as_ref());
        }
        let limit = self.ends().1;
        let start = self.repeat.map(|repeat| repeat.frames.start as u64 * ONE);
        self.position = start.map_or(limit, |start| start + overshoot % (limit - start));
        start.is_some()
    }

    /// Moves on as [`Sampler::fill`] would.
    pub fn skip(&mut self, rate: f64, count: usize) {
        self.position += step(rate) * count as u64;
        if self.position >= self.ends().1 {
            self.wrap(self.ends().1);
        }
    }

    /// `rate` is the sample's frames a second. They are joined by a Catmull-Rom curve.
    pub fn fill(&mut self, rate: f64, output: &mut [[f32; 2]]) {
        let (step, (mut end, mut limit)) = (step(rate), self.ends());
        for (done, frame) in output.iter_mut().enumerate() {
            if self.position >= limit {
                if !self.wrap(limit) {
                    return output[done..].fill([0.0; 2]);
                }
                (end, limit) = self.ends();
            }
            let (at, frames) = ((self.position / ONE) as usize, &self.sample.frames);
            let near = if at >= 1 && at + 2 < end {
                [frames[at - 1], frames[at], frames[at + 1], frames[at + 2]]
            } else {
                [at.max(1) - 1, at, at + 1, at + 2].map(|at| frames.get(self.index(at)).copied().unwrap_or_default())
            };
            let t = (self.position % ONE) as f32 / ONE as f32;
            let curve = |side: usize| {
                let level = |index: usize| f32::from(near[index][side]);
                let (a, b, c, d) = (level(0), level(1), level(2), level(3));
                b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
            };
            *frame = [curve(0), curve(1)];
            self.position += step;
        }
    }
}

fn step(rate: f64) -> u64 {
    ((rate / f64::from(SAMPLE_RATE)).min(4096.0) * ONE as f64) as u64
}
