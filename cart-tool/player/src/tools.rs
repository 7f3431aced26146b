//! What a maker's program adds to the player.

use std::path::PathBuf;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Instant;

use anyhow::Result;
use everett_cart::Cart;
use everett_console::FRAME_RATE;
use everett_session::Recording;
use everett_video::Picture;

/// The length of a GIF.
pub const GIF_FRAMES: u64 = 8 * FRAME_RATE;

/// What came of a change to the game's files.
pub struct Build {
    /// The new cart, or why there is none.
    pub cart: Result<Cart>,
    /// For telling the maker how long the reload took.
    pub changed_at: Instant,
}

/// Something of a play that the maker wants as a file.
pub enum Capture {
    /// The picture, with nothing of the player's on top.
    Screenshot(Picture),
    /// The last [`GIF_FRAMES`] of a recording.
    Gif(Recording),
    /// A recording from power-on.
    Test(Recording),
}

type WriteCapture = dyn Fn(Capture) -> Result<PathBuf> + Send + Sync;

/// A source of new builds, and a writer of captures.
pub struct Tools {
    next_build: Box<dyn FnMut() -> Option<Build>>,
    write_capture: Arc<WriteCapture>,
    jobs: Vec<JoinHandle<Result<PathBuf>>>,
}

impl Tools {
    /// `next_build` is asked in every tick. `write_capture` runs on a thread of its own, and gives the file's path.
    pub fn new(
        next_build: impl FnMut() -> Option<Build> + 'static,
        write_capture: impl Fn(Capture) -> Result<PathBuf> + Send + Sync + 'static,
    ) -> Self {
        Self { next_build: Box::new(next_build), write_capture: Arc::new(write_capture), jobs: Vec::new() }
    }

    pub(crate) fn next_build(&mut self) -> Option<Build> {
        (self.next_build)()
    }

    pub(crate) fn start(&mut self, capture: Capture) {
        let write = self.write_capture.clone();
        self.jobs.push(thread::spawn(move || write(capture)));
    }

    /// The outcomes of the captures that have finished, or with `wait` of them all.
    pub(crate) fn finished(&mut self, wait: bool) -> Vec<Result<PathBuf>> {
        let due = self.jobs.extract_if(.., |job| wait || job.is_finished());
        due.map(|job| job.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))).collect()
    }
}
