//! Warnings, errors and the exit status.
//!
//! `println!` and `eprintln!` panic when the reader of a pipe has gone, so commands write to a handle and pass the
//! error up to [`finish`].

use std::io::{self, Write};
use std::process::ExitCode;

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

/// Prints a command's error, if any, and gives its exit status.
pub fn finish(result: anyhow::Result<()>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::from(CLOSED_PIPE_STATUS);
    }
    match error.downcast_ref::<Diagnostic>() {
        Some(Diagnostic(text)) => tell(text.trim_end()),
        None => tell(&format!("error: {error:#}")),
    }
    ExitCode::FAILURE
}

fn tell(message: &str) {
    // If standard error is closed, there is nowhere left to complain.
    let _ = writeln!(io::stderr(), "{message}");
}
