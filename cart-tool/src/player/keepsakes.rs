//! Screenshots, GIFs and tests made from a play. Each takes a new name, so none replaces a file.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use everett_console::FRAME_RATE;
use everett_session::{FrameHash, Hashes};
use everett_video::Picture;

use super::timeline::Recording;
use crate::capture::{self, Gif};
use crate::output::write_atomically;
use crate::renderer::Renderer;
use crate::testing;

/// Where pictures go, in a source folder or beside a `.cart`.
pub const CAPTURES: &str = "captures";
/// The length of a GIF.
pub const GIF_FRAMES: u64 = 8 * FRAME_RATE;

pub fn screenshot(game: &Path, picture: &Picture) -> Result<PathBuf> {
    capture(game, "screenshot", "png", |path| write_atomically(path, &capture::png(picture)?))
}

/// The end of a recording, which is played again so that no pictures need be kept in case they are wanted.
pub fn gif(game: &Path, recording: &Recording) -> Result<PathBuf> {
    let (mut playback, mut renderer) = (recording.open()?, Renderer::software());
    ensure!(playback.default_frames() > 0, "no frame has been played yet");
    capture(game, "clip", "gif", |path| {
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
pub fn test(game: &Path, recording: &Recording) -> Result<PathBuf> {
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

/// The replay that shows a game off: `tests/demo.input`, or else its first test.
pub fn demo(game: &Path) -> Option<PathBuf> {
    let is_replay = |path: &PathBuf| path.extension().is_some_and(|found| found.eq_ignore_ascii_case("input"));
    let is_demo = |path: &PathBuf| path.file_stem().is_some_and(|name| name.eq_ignore_ascii_case("demo"));
    let files = testing::list(&testing::folder_of(game).ok()??).ok()?;
    files.into_iter().filter(is_replay).min_by_key(|path| (!is_demo(path), path.clone()))
}

/// Has `write` fill a new file among the game's captures.
pub fn capture(game: &Path, name: &str, extension: &str, write: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let folder = if game.is_dir() { game.join(CAPTURES) } else { game.with_file_name(CAPTURES) };
    if !folder.exists() {
        write_atomically(&folder.join(".gitignore"), b"*\n")?;
    }
    write_new(&folder, name, &[extension], write)
}

/// Claims the first `NAME-N` that no file has, and calls `write` with its path for the first extension.
fn write_new(
    folder: &Path,
    name: &str,
    extensions: &[&str],
    write: impl FnOnce(&Path) -> Result<()>,
) -> Result<PathBuf> {
    let cannot_write = || format!("cannot write in {}", folder.display());
    fs::create_dir_all(folder).with_context(cannot_write)?;
    let taken: Vec<_> =
        testing::list(folder)?.iter().filter_map(|path| Some(path.file_stem()?.to_ascii_lowercase())).collect();
    let stems = (1..).map(|number| format!("{name}-{number}"));
    for stem in stems.filter(|stem| !taken.iter().any(|taken| taken == stem.as_str())) {
        let paths: Vec<PathBuf> =
            extensions.iter().map(|extension| folder.join(&stem).with_extension(extension)).collect();
        // Another thread may be after the same name.
        match File::create_new(&paths[0]) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => continue,
            claimed => claimed.with_context(cannot_write)?,
        };
        write(&paths[0]).inspect_err(|_| paths.iter().for_each(|path| _ = fs::remove_file(path)))?;
        return Ok(paths[0].clone());
    }
    unreachable!("a folder cannot hold every number")
}
