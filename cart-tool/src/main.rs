//! The `cart-tool` command.

use std::process::ExitCode;

use cart_tool::commands::Command;
use clap::Parser;

/// Builds, plays and tests Everett cartridges
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    cart_tool::report::finish(Cli::parse().command.run())
}
