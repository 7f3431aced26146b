//! Part of a play, to be played again.

use std::sync::Arc;

use anyhow::Result;
use everett_cart::Cart;

use crate::checkpoints::Checkpoint;
use crate::{Playback, Replay};

/// What another thread needs to play part of a play again.
pub struct Recording {
    /// The build that it was played on.
    pub cart: Arc<Cart>,
    /// It states its length.
    pub replay: Replay,
    pub(crate) start: Option<Checkpoint>,
}

impl Recording {
    /// A playback at or before the frame that was asked for, or else at the earliest that is known.
    pub fn open(&self) -> Result<Playback> {
        let mut playback = Playback::new(&self.cart, self.replay.clone())?;
        if let Some(checkpoint) = &self.start {
            playback.load_state(&checkpoint.unpack())?;
        }
        Ok(playback)
    }
}
