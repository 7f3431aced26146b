//! Reads a game's Lua files and checks their syntax.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};
use everett_cart::limits::MAX_UNPACKED_BYTES;
use everett_lua::compile::{compile, strip_preamble};

use super::sources::PathsByName;
use crate::diagnostic::Locate;
use crate::input::Input;
use crate::{Diagnostic, Position};

pub fn import(input: &Input, files: &PathsByName) -> Result<BTreeMap<String, Vec<u8>>> {
    let mut sources = BTreeMap::new();
    let mut room = MAX_UNPACKED_BYTES;
    for (name, path) in files {
        let source = read(input, path, room).at(path)?;
        check_syntax(path, &source)?;
        room = room.saturating_sub(source.len());
        sources.insert(name.clone(), source);
    }
    Ok(sources)
}

fn check_syntax(path: &Path, file: &[u8]) -> Result<(), Diagnostic> {
    let source = strip_preamble(file);
    compile(source).map(drop).map_err(|error| {
        let text = error.render(&path.display().to_string(), source);
        Diagnostic::with_source(path, Position::of(source, error.span.start), &error.message, &text)
    })
}

/// Reads a file without its BOM and with LF line ends, so that every checkout of a game gives the same cart.
fn read(input: &Input, path: &Path, room: usize) -> Result<Vec<u8>> {
    ensure!(!input.is_larger(path, room)?, "it takes the cart past {MAX_UNPACKED_BYTES} bytes");
    let bytes = input.files.read(path, room)?;
    ensure!(!matches!(bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]), "it is UTF-16: save it as UTF-8");
    Ok(with_lf_line_ends(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes)))
}

/// Lua reads CR, CRLF and LFCR as LF, even in long strings, so this changes no program.
fn with_lf_line_ends(mut rest: &[u8]) -> Vec<u8> {
    let mut source = Vec::with_capacity(rest.len());
    loop {
        let byte;
        (byte, rest) = match rest {
            [b'\r', b'\n', rest @ ..] | [b'\n', b'\r', rest @ ..] | [b'\r', rest @ ..] => (b'\n', rest),
            [byte, rest @ ..] => (*byte, rest),
            [] => return source,
        };
        source.push(byte);
    }
}
