//! `cart-tool test`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::renderer::{Renderer, RendererKind};
use crate::report;
use crate::testing::{Checks, Suite};

/// Plays each replay in a game's tests folder, and compares every frame with its recorded hashes
#[derive(clap::Args)]
pub struct Args {
    /// Source folders
    #[arg(default_value = ".", value_name = "DIR")]
    dirs: Vec<PathBuf>,
    /// Record the hashes, in place of comparing them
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
    let (mut passed, mut failed) = (0, 0);
    for dir in &args.dirs {
        let suite = match Suite::open(dir) {
            Ok(suite) => suite,
            Err(error) => {
                writeln!(out, "FAILED   {}", dir.display())?;
                report::error(&error);
                failed += 1;
                continue;
            }
        };
        let failed_before = failed;
        for test in suite.tests() {
            match suite.run(test, &mut checks, out) {
                Ok(summary) => {
                    let verdict = if summary.was_updated { "updated" } else { "ok" };
                    writeln!(out, "{verdict:<8} {} ({} frames)", test.input.display(), summary.frames)?;
                    passed += 1;
                }
                Err(error) => {
                    writeln!(out, "FAILED   {}", test.input.display())?;
                    report::error(&error);
                    failed += 1;
                }
            }
        }
        if failed == failed_before {
            suite.remember_pass();
        }
    }
    ensure!(failed == 0, "{failed} failed, {passed} passed");
    writeln!(out, "{passed} passed")?;
    Ok(())
}
