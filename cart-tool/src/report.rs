//! Warnings, errors and the exit status.
//!
//! `println!` and `eprintln!` panic when the reader of a pipe has gone, so commands write to a handle and pass the
//! error up to [`finish`].

use std::env;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use clap::builder::styling::AnsiColor;
use indicatif::{ProgressBar, ProgressStyle};

/// What a shell reports for a command that SIGPIPE ended. An unfinished command must not look successful.
const CLOSED_PIPE_STATUS: u8 = 141;

/// A message already laid out with its `error:` heading and its source line.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Diagnostic(pub String);

/// Tells the maker of something that they may not have meant.
pub fn warn(message: &str) {
    tell(&format!("warning: {message}"));
}

/// Tells the maker what a command is doing, apart from its output.
pub fn note(message: &str) {
    tell(&format!("note: {message}"));
}

/// Prints an error.
pub fn error(error: &anyhow::Error) {
    match error.downcast_ref::<Diagnostic>() {
        Some(Diagnostic(text)) => tell(text.trim_end()),
        None => tell(format!("error: {error:#}").trim_end()),
    }
}

/// A bar on standard error, if that is a terminal. It goes when it is dropped.
pub fn progress(label: &'static str, frames: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} frames").expect("the template is valid");
    ProgressBar::new(frames).with_style(style).with_message(label)
}

/// Prints a command's error, if any, and gives its exit status.
pub fn finish(result: anyhow::Result<()>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::from(CLOSED_PIPE_STATUS);
    }
    self::error(&error);
    ExitCode::FAILURE
}

fn tell(message: &str) {
    let headings = [("error:", AnsiColor::Red), ("warning:", AnsiColor::Yellow), ("note:", AnsiColor::Cyan)];
    let heading = headings.iter().find(|(heading, _)| message.starts_with(heading)).filter(|_| wants_colour());
    // If standard error is closed, there is nowhere left to complain.
    let _ = match heading {
        Some((heading, colour)) => {
            let style = colour.on_default().bold();
            writeln!(io::stderr(), "{style}{heading}{style:#}{}", &message[heading.len()..])
        }
        None => writeln!(io::stderr(), "{message}"),
    };
}

fn wants_colour() -> bool {
    io::stderr().is_terminal()
        && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && env::var_os("TERM").is_some_and(|name| name != "dumb")
}
