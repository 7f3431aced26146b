//! Which part of a play is shared with a friend, and what the friend's console is given to show it.

use everett_console::{Console, FRAME_RATE, Input};

use crate::{Replay, SharedPlay};

/// How long a watched level goes on after its last input, so that its result shows.
const RESULT_FRAMES: u64 = FRAME_RATE;

/// The frames of one try at a level that is played on its own.
struct Attempt {
    start: u64,
    end: Option<u64>,
}

/// The tries that have begun since power-on, or since a state was loaded.
#[derive(Default)]
pub struct Attempts(Vec<Attempt>);

impl Attempts {
    pub fn is_in_one(console: &Console) -> bool {
        console.linked_level().is_some() && console.level().is_some()
    }

    /// Takes what [`Attempts::is_in_one`] said before and after a tick of this frame.
    pub fn note(&mut self, frame: u64, was_in_one: bool, is_in_one: bool) {
        match (was_in_one, is_in_one, self.0.last_mut()) {
            (false, true, _) => self.0.push(Attempt { start: frame, end: None }),
            (true, false, Some(last)) => last.end = Some(frame),
            _ => {}
        }
    }

    /// Forgets this frame and all after it.
    pub fn rewind_to(&mut self, frame: u64) {
        self.0.retain(|attempt| attempt.start < frame);
        self.0.iter_mut().for_each(|attempt| _ = attempt.end.take_if(|end| *end >= frame));
    }

    /// The input of the latest, counted from its first frame. A level cannot tell when it was started, so that plays the
    /// same on a cart that starts in the level.
    pub fn latest(&self, whole: &Replay, frames: u64) -> Option<Replay> {
        let (&Attempt { start, end }, mut part) = (self.0.last()?, Replay::default());
        let end = end.unwrap_or(frames);
        (start..end).for_each(|frame| part.record(frame - start, whole.input(frame)));
        part.end_at(end.saturating_sub(start));
        Some(part)
    }
}

/// Someone else's play, which takes the place of the player's input.
pub struct Watched(pub SharedPlay);

impl Watched {
    /// What is held in this frame of the console, or nothing once the play is over.
    pub fn input(&self, frame: u64, attempts: &Attempts) -> Option<Input> {
        let SharedPlay { is_of_level, replay, .. } = &self.0;
        let (start, tail) =
            if *is_of_level { (attempts.0.first().map_or(frame, |it| it.start), RESULT_FRAMES) } else { (0, 0) };
        let (frame, length) = (frame.saturating_sub(start), replay.frames().unwrap_or(0));
        (frame < length + tail).then(|| if frame < length { replay.input(frame) } else { Input::NONE })
    }

    /// Its save and its seed.
    pub fn power_on(&self) -> Replay {
        Replay::with_save(self.0.replay.save()).with_seed(self.0.replay.seed())
    }
}
