//! One play of one test.

use std::io::Write;

use anyhow::{Result, anyhow, ensure};
use everett_session::{FrameHash, Hashes, Playback, Replay};
use everett_video::{Picture, WIDTH};

use super::ram::RamWatch;
use super::rollback::Twin;
use super::{Checks, Suite, Test, Unfinished, blends};
use crate::renderer::Renderer;

pub struct Trial<'a> {
    suite: &'a Suite,
    test: &'a Test,
    replay: &'a Replay,
    playback: Playback,
    software: Renderer,
    gl: Option<&'a mut Renderer>,
    twin: Option<Twin>,
    ram: RamWatch,
}

impl<'a> Trial<'a> {
    pub fn new(suite: &'a Suite, test: &'a Test, replay: &'a Replay, checks: &'a mut Checks) -> Result<Self> {
        let playback = || Playback::new(&suite.cart, replay.clone());
        let twin = checks.rollback.then(|| playback().map(Twin::new)).transpose()?;
        let (software, gl) = (Renderer::software(), checks.gl.as_mut());
        Ok(Self { suite, test, replay, playback: playback()?, software, gl, twin, ram: RamWatch::default() })
    }

    pub fn record(&mut self, printed: &mut impl Write) -> Result<Hashes> {
        let mut hashes = Hashes::default();
        for _ in 0..self.playback.default_frames() {
            if self.playback.is_over() {
                break;
            }
            hashes.frames.push(self.play_frame(printed)?);
        }
        Ok(hashes)
    }

    pub fn compare(&mut self, expected: &Hashes, printed: &mut impl Write) -> Result<()> {
        let (path, covered) = (self.test.hashes.display(), expected.frames.len() as u64);
        for (frame, expected) in (0..).zip(&expected.frames) {
            ensure!(!self.playback.is_over(), "the game ended before frame {frame}, but {path} has {covered} frames");
            let actual = self.play_frame(printed)?;
            let what = match (actual.video == expected.video, actual.audio == expected.audio) {
                (true, true) => continue,
                (true, false) => "the sound",
                (false, true) => "the picture",
                (false, false) => "the picture and the sound",
            };
            let evidence = &self.suite.evidence;
            let before = evidence.picture_that_passed(self.replay, frame).filter(|old| old.hash() == expected.video);
            let is_in_picture = actual.video != expected.video;
            let cause = before
                .as_ref()
                .and_then(|_| evidence.first_difference(&self.suite.cart, self.replay, frame, is_in_picture));
            let picture = self.software.render(&self.playback.console.frame());
            let pictures = evidence.leave(self.test, picture, before.as_ref().filter(|old| *old != picture));
            return Err(anyhow!("frame {frame} differs from {path} in {what}{}{pictures}", cause.unwrap_or_default()));
        }
        let needed = self.replay.frames().or(self.replay.last_frame().map(|last| last + 1)).unwrap_or(0);
        ensure!(
            covered >= needed || self.playback.is_over(),
            "{path} covers {covered} frames, but the replay has {needed}: record it with --update"
        );
        Ok(())
    }

    pub fn ram_warning(&self) -> Option<String> {
        self.ram.warning.as_ref().map(|warning| format!("{}: {warning}", self.test.input.display()))
    }

    /// Plays a frame, and makes every check that needs no recording.
    fn play_frame(&mut self, printed: &mut impl Write) -> Result<FrameHash> {
        let number = self.playback.console.frame_count();
        self.playback.play_frame(printed).map_err(|cause| Unfinished { frame: number, cause })?;
        self.ram.look(&mut self.playback.console);

        let frame = &self.playback.console.frame();
        let picture = self.software.render(frame);
        let leave = |actual: &Picture| self.suite.evidence.leave(self.test, actual, Some(picture));
        if let Some(gl) = &mut self.gl {
            let drawn = gl.render(frame);
            if let Some(position) = blends::first_difference(frame, picture, drawn) {
                let (x, y) = (position % WIDTH, position / WIDTH);
                let (got, wanted, pictures) = (drawn.pixel(x, y), picture.pixel(x, y), leave(drawn));
                return Err(anyhow!(
                    "frame {number} differs in GL, which drew {got:06x} for {wanted:06x} at {x}, {y}{pictures}"
                ));
            }
        }
        if let Some(twin) = &mut self.twin
            && let Some(what) = twin.follow(&self.playback, picture)?
        {
            return Err(anyhow!("frame {number} differs after rollbacks in {what}{}", leave(twin.picture())));
        }
        Ok(FrameHash::new(picture, self.playback.samples()))
    }
}
