//! `cart-tool exec`.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::path::{Component, Path};
use std::sync::Arc;

use anyhow::{Context, Result};
use everett_console::{Console, Input, Script, Status};
use everett_session::playback;

/// Runs a Lua script until its world ends, with no picture and no time limit
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cart-tool exec script.lua
  cart-tool exec sum.lua 1 2 3   with arguments")]
pub struct Args {
    /// The script, and then what it gets as `...` and in `arg`
    #[arg(required = true, trailing_var_arg = true, value_names = ["FILE", "ARG"], num_args = 1..)]
    command: Vec<OsString>,
}

/// Prints only what the script prints, as it prints it.
pub fn run(args: Args) -> Result<()> {
    let (file, arguments) = args.command.split_first().context("there is no script to run")?;
    let file = Path::new(file);
    let folder = file.parent().unwrap_or(file).to_owned();
    let source = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
    let read_file = move |path: &str| read_module(&folder, Path::new(path));
    let mut console = Console::for_script(Script {
        name: file.display().to_string(),
        library: everett_library::for_script(&source, &read_file),
        source,
        arguments: arguments.iter().map(|argument| argument.as_encoded_bytes().to_vec()).collect(),
        read_file: Arc::new(read_file),
    })?;

    let out = &mut io::stdout().lock();
    while *console.status() == Status::Running {
        console.tick(Input::default());
        out.write_all(console.printed())?;
    }
    out.flush()?;
    Ok(playback::check(&console)?)
}

/// A script reaches no further than its own folder, as a cart does.
fn read_module(folder: &Path, path: &Path) -> Option<Vec<u8>> {
    let is_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
    is_inside.then(|| fs::read(folder.join(path)).ok())?
}
