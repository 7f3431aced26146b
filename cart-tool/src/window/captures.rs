//! Writes the screenshots, GIFs and tests that a maker asks for in the window.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use everett_player::{Capture, GIF_FRAMES};
use everett_session::{FrameHash, Hashes, Recording};
use everett_video::Picture;

use crate::capture::{self, Gif, new_capture, write_new};
use crate::output::write_atomically;
use crate::renderer::Renderer;
use crate::testing;

/// Writes each capture of a game under a new name, and gives its path.
pub fn writer(game: &Path) -> impl Fn(Capture) -> Result<PathBuf> + use<> {
    let game = game.to_owned();
    move |capture| match capture {
        Capture::Screenshot(picture) => screenshot(&game, &picture),
        Capture::Gif(recording) => gif(&game, &recording),
        Capture::Test(recording) => test(&game, &recording),
    }
}

fn screenshot(game: &Path, picture: &Picture) -> Result<PathBuf> {
    new_capture(game, "screenshot", "png", |path| write_atomically(path, &capture::png(picture)?))
}

/// The end of a recording, which is played again so that no pictures need be kept in case they are wanted.
fn gif(game: &Path, recording: &Recording) -> Result<PathBuf> {
    let (mut playback, mut renderer) = (recording.open()?, Renderer::software());
    playback.console.mute(true);
    ensure!(playback.default_frames() > 0, "no frame has been played yet");
    new_capture(game, "clip", "gif", |path| {
        let mut gif = Gif::new(path)?;
        for frames_left in (0..playback.default_frames()).rev() {
            playback.play_frame(&mut io::sink())?;
            if frames_left < GIF_FRAMES {
                gif.add(|| renderer.render(&playback.console.frame()))?;
            }
        }
        gif.finish()
    })
}

/// Writes a recording from power-on and its hashes, and gives the path of the replay.
fn test(game: &Path, recording: &Recording) -> Result<PathBuf> {
    ensure!(game.is_dir(), "a test belongs in a source folder, and this game is a .cart");
    let (mut playback, mut renderer, mut hashes) = (recording.open()?, Renderer::software(), Hashes::default());
    ensure!(playback.default_frames() > 0, "no frame has been played yet");
    for _ in 0..playback.default_frames() {
        playback.play_frame(&mut io::sink())?;
        hashes.frames.push(FrameHash::new(renderer.render(&playback.console.frame()), playback.samples()));
    }
    write_new(&testing::folder_of(game)?.unwrap_or_else(|| game.join("tests")), "play", &["input", "hashes"], |input| {
        write_atomically(input, recording.replay.to_string().as_bytes())?;
        write_atomically(&input.with_extension("hashes"), hashes.to_string().as_bytes())
    })
}
