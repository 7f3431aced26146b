//! `cart-tool test`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::renderer::{Renderer, RendererKind};
use crate::report;
use crate::testing::{Checks, Suite, Unfinished};

/// Plays each replay in a game's tests folder, and compares every frame with its recorded hashes
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cart-tool test            the game in the current folder
  cart-tool test --update   after a change that you meant
  cart-tool test carts/tennis carts/maze --renderer gl --rollback")]
pub struct Args {
    /// Source folders
    #[arg(default_value = ".", value_name = "DIR")]
    dirs: Vec<PathBuf>,
    /// Record the hashes, in place of comparing them, and pin the levels of new versions
    #[arg(long)]
    update: bool,
    /// With gl, also hold GL to the software picture
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    renderer: RendererKind,
    /// Also check that a save, wrong input and a rollback before every frame change nothing
    #[arg(long)]
    rollback: bool,
}

/// Goes on after a failure, so that one run shows them all.
pub fn run(args: Args) -> Result<()> {
    let gl = (args.renderer == RendererKind::Gl).then(|| Renderer::new(args.renderer)).transpose()?;
    let mut checks = Checks { update: args.update, gl, rollback: args.rollback };
    let out = &mut io::stdout();
    let mut tally = Tally::default();
    for dir in &args.dirs {
        let suite = match Suite::open(dir) {
            Ok(suite) => suite,
            Err(error) => {
                tally.fail(dir, &error)?;
                continue;
            }
        };
        let failed_before = tally.failed;
        suite.run_all(&mut checks, out, |test, result| {
            result.iter().flat_map(|summary| &summary.warning).for_each(|warning| report::warn(warning));
            if let Some(Unfinished { frame, .. }) = result.as_ref().err().and_then(|error| error.downcast_ref()) {
                report::note(&format!("frame {frame} did not finish"));
            }
            tally.add(&test.input, "frames", result.map(|summary| (summary.frames, summary.was_updated)))
        })?;
        if tally.failed == failed_before {
            suite.remember_pass();
        }
        if let Some(pins) = suite.pins() {
            tally.add(&pins.path.clone(), "levels", pins.check(args.update))?;
        }
    }
    let Tally { passed, failed } = tally;
    ensure!(failed == 0, "{failed} failed, {passed} passed");
    writeln!(out, "{passed} passed")?;
    Ok(())
}

/// Counts the checks, and prints a line for each.
#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
}

impl Tally {
    /// A pass is the number of `things` that were checked, and whether their record changed.
    fn add(&mut self, path: &Path, things: &str, result: Result<(usize, bool)>) -> io::Result<()> {
        match result {
            Ok((count, was_updated)) => {
                self.passed += 1;
                let verdict = if was_updated { "updated" } else { "ok" };
                writeln!(io::stdout(), "{verdict:<8} {} ({count} {things})", path.display())
            }
            Err(error) => self.fail(path, &error),
        }
    }

    fn fail(&mut self, path: &Path, error: &anyhow::Error) -> io::Result<()> {
        self.failed += 1;
        writeln!(io::stdout(), "FAILED   {}", path.display())?;
        report::error(error);
        Ok(())
    }
}
