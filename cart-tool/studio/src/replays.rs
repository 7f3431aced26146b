//! A game's tests: replays, each with the hashes of its frames.

use std::io;

use anyhow::{Context, Result, ensure};
use everett_cart::Cart;
use everett_session::{FrameHash, Hashes, Playback, Recording, Replay};
use everett_video::{Picture, SoftwareRenderer};

use crate::workspace::FileMap;

fn hashes(mut playback: Playback) -> Result<Hashes> {
    let (mut renderer, mut picture, mut hashes) = (SoftwareRenderer::new(), Picture::new(), Hashes::default());
    for _ in 0..playback.default_frames() {
        playback.play_frame(&mut io::sink())?;
        renderer.render(&playback.console.frame(), &mut picture);
        hashes.frames.push(FrameHash::new(&picture, playback.samples()));
    }
    Ok(hashes)
}

/// The two files of a test, with a path that has no extension yet.
pub fn record(recording: &Recording, stem: &str) -> Result<FileMap> {
    let hashes = hashes(recording.open()?)?;
    ensure!(!hashes.frames.is_empty(), "No frame has been played yet.");
    let files = [("input", recording.replay.to_string()), ("hashes", hashes.to_string())];
    Ok(files.into_iter().map(|(extension, text)| (format!("{stem}.{extension}"), text.into_bytes())).collect())
}

/// Plays each test, and gives a line for each. It is for where there is no `cart-tool test` to run.
pub fn check(cart: &Cart, files: &FileMap) -> Result<String> {
    let check = |input: &str| -> Result<usize> {
        let text =
            |path: &str| Ok::<_, anyhow::Error>(String::from_utf8_lossy(files.get(path).context("it has no hashes")?));
        let expected: Hashes = text(&format!("{}.hashes", crate::paths::without_extension(input)))?.parse()?;
        let found = hashes(Playback::new(cart, text(input)?.parse::<Replay>()?)?)?.frames;
        let differs = |&frame: &usize| found.get(frame) != expected.frames.get(frame);
        match (0..found.len().max(expected.frames.len())).find(differs) {
            Some(frame) => anyhow::bail!("frame {frame} is not as it was recorded"),
            None => Ok(found.len()),
        }
    };
    let (mut report, mut failed) = (String::new(), 0);
    for input in files.keys().filter(|path| is_test(path)) {
        let result = check(input).inspect_err(|_| failed += 1);
        report += &result.map_or_else(
            |why| format!("FAILED   {input}: {why:#}\n"),
            |frames| format!("ok       {input} ({frames} frames)\n"),
        );
    }
    ensure!(failed == 0, "{report}{failed} failed");
    Ok(report)
}

/// Whether a file is a test's replay.
pub fn is_test(path: &str) -> bool {
    crate::paths::top_folder(path) == "tests" && crate::paths::extension(path) == "input"
}
