//! The rollback check: what rewind, run-ahead and netplay do to a game, done before every tick.

use std::io;

use anyhow::Result;
use everett_console::{Input, Status};
use everett_session::Playback;
use everett_video::Picture;
use xxhash_rust::xxh3::xxh3_64;

use crate::renderer::Renderer;

/// Two, so that a wrong press is also acted on by the processes that read what the first frame wrote.
const WRONG_TICKS: usize = 2;

/// A second console, which plays the same replay as a straight one but keeps going wrong and coming back.
pub struct Twin {
    playback: Playback,
    software: Renderer,
    /// Its state between ticks.
    state: Vec<u8>,
    wrong_inputs: u64,
}

impl Twin {
    pub fn new(playback: Playback) -> Self {
        let state = playback.console.compact_state();
        Self { playback, software: Renderer::software(), state, wrong_inputs: 0 }
    }

    /// Plays the frame that `straight` has just played, and names what came out differently, if anything did.
    pub fn follow(&mut self, straight: &Playback, picture: &Picture) -> Result<Option<String>> {
        let mut finished = false;
        while !finished {
            for _ in 0..WRONG_TICKS {
                let input = self.wrong_input();
                self.playback.console.tick(input);
            }
            self.playback.console.load_state(&self.state)?;
            let ticked = self.playback.tick(&mut io::sink());
            if let Status::Failed(report) = self.playback.console.status() {
                return Ok(Some(format!("that it fails: {report}")));
            }
            finished = ticked?;
            self.state = self.playback.console.compact_state();
        }
        let straight_state = straight.console.compact_state();

        Ok(if self.picture() != picture {
            Some("the picture".into())
        } else if self.playback.samples() != straight.samples() {
            Some("the sound".into())
        } else if self.state != straight_state {
            let pairs = self.state.iter().zip(&straight_state);
            Some(format!("{} bytes of the state", pairs.filter(|(ours, theirs)| ours != theirs).count()))
        } else {
            None
        })
    }

    pub fn picture(&mut self) -> &Picture {
        self.software.render(&self.playback.console.frame())
    }

    /// Noise that is the same in every run, so that a failure can be repeated.
    fn wrong_input(&mut self) -> Input {
        Input::noise(|| {
            self.wrong_inputs += 1;
            xxh3_64(&self.wrong_inputs.to_le_bytes())
        })
    }
}

#[cfg(test)]
mod tests {

    use super::*;

    /// A sound console never fails the check, so the twin is given a replay of its own.
    fn first_frame_with(twins_replay: &str) -> Option<String> {
        let main = "local pad = os.read1('controller') assert(not pad.x, 'x') gfx.clear(pad.a and 1 or 2) os.wait(9)";
        let playback =
            |replay: &str| Playback::new(&everett_library::cart("Twins", main), replay.parse().unwrap()).unwrap();
        let mut straight = playback("");
        straight.play_frame(&mut io::sink()).unwrap();
        let picture = Renderer::software().render(&straight.console.frame()).clone();
        Twin::new(playback(twins_replay)).follow(&straight, &picture).unwrap()
    }

    #[test]
    fn a_twin_that_goes_another_way_is_found_out() {
        assert_eq!(first_frame_with(""), None);
        assert_eq!(first_frame_with("0 1 a").unwrap(), "the picture");
        assert!(first_frame_with("0 1 b").unwrap().ends_with("bytes of the state"));
        assert!(first_frame_with("0 1 x").unwrap().starts_with("that it fails: main.lua:1: x\n"));
    }
}
