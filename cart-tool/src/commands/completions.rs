//! `cart-tool completions`.

use std::io::{self, Write};

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use super::Cli;

/// Prints a script that lets a shell complete cart-tool's commands and options
#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(cart-tool completions bash)       in ~/.bashrc
  source <(cart-tool completions zsh)        in ~/.zshrc, after compinit
  cart-tool completions fish | source        in ~/.config/fish/config.fish")]
pub struct Args {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

/// By way of memory, because the generator panics when a write fails.
pub fn run(args: Args) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), env!("CARGO_PKG_NAME"), &mut script);
    Ok(io::stdout().write_all(&script)?)
}
