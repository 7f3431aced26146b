//! The files that commands write.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::{Result, ensure};
pub use everett_storage::{Draft, write_atomically};

use crate::project;

/// Whether an option's value means standard output. A file of that name is `./-`.
pub fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The draft of what an option names.
pub fn draft(path: &Path) -> Result<Draft> {
    if is_standard(path) { Draft::for_standard_output() } else { Draft::new(path) }
}

/// Where a command that writes these files prints its own text: to standard error, if one of them takes standard output.
pub fn messages(files: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Box<dyn Write>> {
    let count = files.into_iter().filter(|path| is_standard(path.as_ref())).count();
    ensure!(count <= 1, "only one file can go to standard output");
    Ok(if count == 0 { Box::new(io::stdout()) } else { Box::new(io::stderr()) })
}

/// Guards against a slip such as `run --png game.cart`, where the word after an option was meant as an input.
/// `extension` is the usual one of what is about to be written.
pub fn check_replaceable(path: &Path, extension: &str) -> Result<()> {
    const RECORDS: [&str; 5] = ["input", "hashes", "pins", "state", "srm"];
    if is_standard(path) {
        let is_text = matches!(extension, "input" | "hashes" | "html");
        ensure!(
            is_text || !io::stdout().is_terminal(),
            "a .{extension} file would garble the terminal: pipe it or name a file"
        );
        return Ok(());
    }
    let found = project::extension(path);
    let is_other_kind = found != extension && (RECORDS.contains(&found.as_str()) || project::is_source_kind(&found));
    // A cart may have any name, a picture's too.
    let is_precious = path.is_file() && (is_other_kind || found == "cart" || project::load(path).is_ok());
    ensure!(!is_precious, "{} exists, and is another kind of file: remove it or choose another name", path.display());
    Ok(())
}
