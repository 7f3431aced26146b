//! A game's frame-hash tests. `docs/testing.md` describes them for makers.

mod blends;
mod evidence;
mod pins;
mod ram;
mod rollback;
mod trial;

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use anyhow::{Context, Result, bail, ensure};
use everett_cart::Cart;
use everett_session::{Hashes, Replay};

use self::evidence::Evidence;
pub use self::pins::Pins;
use self::trial::Trial;
use crate::renderer::Renderer;
use crate::{output, project, report, text};

/// What to do with each test, besides playing it.
pub struct Checks {
    /// Records the hashes in place of comparing them.
    pub update: bool,
    /// A GL renderer to hold to the software picture.
    pub gl: Option<Renderer>,
    /// Plays a second console beside the first, with a rollback before every tick.
    pub rollback: bool,
}

/// A replay, and where its hashes are or will be.
pub struct Test {
    /// `NAME.input`.
    pub input: PathBuf,
    /// `NAME.hashes`.
    pub hashes: PathBuf,
}

/// How a test passed.
pub struct Summary {
    /// The frames played.
    pub frames: usize,
    /// Whether its hashes file changed.
    pub was_updated: bool,
    /// Something that the maker should know all the same.
    pub warning: Option<String>,
}

/// The error of a test in which the game stopped.
#[derive(Debug, thiserror::Error)]
#[error("{cause:#}")]
pub struct Unfinished {
    /// The frame that it stopped in.
    pub frame: u64,
    cause: anyhow::Error,
}

/// A game and its tests, of which there is at least one.
pub struct Suite {
    cart: Cart,
    tests: Vec<Test>,
    folder: PathBuf,
    evidence: Evidence,
}

impl Suite {
    /// Compiles a source folder and finds its tests.
    pub fn open(dir: &Path) -> Result<Self> {
        let cart = project::compile(dir)?;
        let folder = folder_of(dir)?;
        let tests = folder.as_deref().map(find_tests).transpose()?.unwrap_or_default();
        match folder {
            Some(folder) if !tests.is_empty() => Ok(Self { cart, tests, evidence: Evidence::new(&folder), folder }),
            _ => {
                bail!("{} has no tests: write a replay as tests/NAME.input, and record it with --update", dir.display())
            }
        }
    }

    /// In the order of their names.
    pub fn tests(&self) -> &[Test] {
        &self.tests
    }

    /// The check of its level codes, if it has any.
    pub fn pins(&self) -> Option<Pins> {
        let is_pins = |path: &PathBuf| path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(pins::FILE_NAME));
        let found = list(&self.folder).ok().and_then(|files| files.into_iter().find(is_pins));
        Pins::open(&self.cart, &found.unwrap_or_else(|| self.folder.join(pins::FILE_NAME)))
    }

    /// Plays a test. The error says why it failed.
    pub fn run(&self, test: &Test, checks: &mut Checks, printed: &mut impl Write) -> Result<Summary> {
        self.evidence.clear(test);
        let replay: Replay = text::read(&test.input)?;
        ensure!(replay.frames() != Some(0), "{} has no frames", test.input.display());
        let expected = (!checks.update).then(|| read_hashes(&test.hashes)).transpose()?;
        let mut trial = Trial::new(self, test, &replay, checks)?;
        let (frames, was_updated) = match expected {
            Some(expected) => {
                trial.compare(&expected, printed)?;
                (expected.frames.len(), false)
            }
            None => {
                let hashes = trial.record(printed)?;
                let was_updated = !text::read::<Hashes>(&test.hashes).is_ok_and(|old| old == hashes);
                if was_updated {
                    output::write_atomically(&test.hashes, hashes.to_string().as_bytes())?;
                }
                (hashes.frames.len(), was_updated)
            }
        };
        Ok(Summary { frames, was_updated, warning: trial.ram_warning() })
    }

    /// Plays every test, and gives each outcome to `report` in the tests' order, after writing what the game printed.
    /// They share the cores, unless they need the one GL context.
    pub fn run_all(
        &self,
        checks: &mut Checks,
        printed: &mut impl Write,
        mut report: impl FnMut(&Test, Result<Summary>) -> io::Result<()>,
    ) -> Result<()> {
        let Checks { update, rollback, .. } = *checks;
        if checks.gl.is_some() {
            return Ok(self.tests.iter().try_for_each(|test| report(test, self.run(test, checks, printed)))?);
        }
        rayon::in_place_scope_fifo(|scope| {
            let outcomes = Vec::from_iter(self.tests.iter().map(|test| {
                let (sender, receiver) = mpsc::channel();
                scope.spawn_fifo(move |_| {
                    let mut printed = Vec::new();
                    let outcome = self.run(test, &mut Checks { update, gl: None, rollback }, &mut printed);
                    // Nobody waits for it if the output has been closed.
                    _ = sender.send((printed, outcome));
                });
                receiver
            }));
            for (test, outcome) in self.tests.iter().zip(outcomes) {
                let (text, outcome) = outcome.recv()?;
                printed.write_all(&text)?;
                report(test, outcome)?;
            }
            Ok(())
        })
    }

    /// Keeps the cart, so that a later failure can show what was expected. Tests can pass in a read-only folder.
    pub fn remember_pass(&self) {
        if let Err(error) = self.evidence.keep_cart(&self.cart) {
            report::warn(&format!("{error:#}"));
        }
    }
}

/// A source folder's `tests`, in whatever letter case.
pub(crate) fn folder_of(dir: &Path) -> Result<Option<PathBuf>> {
    Ok(list(dir)?.into_iter().rfind(|path| path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("tests"))))
}

/// What is not hidden in a folder, in order.
pub(crate) fn list(dir: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(dir).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.with_context(|| format!("cannot read {}", dir.display()))?;
    // Editors and file managers leave hidden files that are named after the real ones.
    paths.retain(|path| path.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b".")));
    paths.sort();
    Ok(paths)
}

fn find_tests(folder: &Path) -> Result<Vec<Test>> {
    let files = list(folder)?;
    let with_extension = |wanted: &'static str| {
        files.iter().filter(move |path| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(wanted)))
    };
    let mut recorded: BTreeMap<_, _> = with_extension("hashes").map(|path| (path.file_stem(), path.clone())).collect();
    let mut tests = Vec::new();
    for input in with_extension("input") {
        let hashes = recorded.remove(&input.file_stem()).unwrap_or_else(|| input.with_extension("hashes"));
        tests.push(Test { input: input.clone(), hashes });
    }
    if let Some(orphan) = recorded.values().next() {
        bail!("{} has no replay: add {}, or remove it", orphan.display(), orphan.with_extension("input").display());
    }
    Ok(tests)
}

fn read_hashes(path: &Path) -> Result<Hashes> {
    ensure!(path.exists(), "{} is missing: record it with --update", path.display());
    let hashes: Hashes = text::read(path)?;
    ensure!(!hashes.frames.is_empty(), "{} covers no frames: record it with --update", path.display());
    ensure!(hashes.first == 0, "{} starts at frame {}, and a test starts at 0", path.display(), hashes.first);
    Ok(hashes)
}

/// The replay that shows a game off: `tests/demo.input`, or else its first test.
pub fn demo(game: &Path) -> Option<PathBuf> {
    let is_replay = |path: &PathBuf| path.extension().is_some_and(|found| found.eq_ignore_ascii_case("input"));
    let is_demo = |path: &PathBuf| path.file_stem().is_some_and(|name| name.eq_ignore_ascii_case("demo"));
    let files = list(&folder_of(game).ok()??).ok()?;
    files.into_iter().filter(is_replay).min_by_key(|path| (!is_demo(path), path.clone()))
}
