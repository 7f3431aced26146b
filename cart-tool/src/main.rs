//! The `cart-tool` command.

use std::process::ExitCode;

use cart_tool::commands::Cli;
use clap::Parser;

fn main() -> ExitCode {
    cart_tool::report::finish(Cli::parse().command.run())
}
