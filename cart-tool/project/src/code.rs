//! Reads a game's Lua files and checks their syntax.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Result, ensure};
use everett_cart::limits::MAX_UNPACKED_BYTES;
use everett_cart::{Cart, MAIN_SOURCE};
use everett_lua::compile::{compile, strip_preamble};
use rayon::prelude::*;

use super::sources::PathsByName;
use crate::diagnostic::Locate;
use crate::input::Input;
use crate::{Diagnostic, Position, cache, requires};

/// A smaller file takes less time to compile than to look up.
const MIN_CACHED_BYTES: usize = 2048;

pub fn import(input: &Input, files: &PathsByName) -> Result<BTreeMap<String, Vec<u8>>> {
    let (mut texts, mut room) = (Vec::new(), MAX_UNPACKED_BYTES);
    for (name, path) in files {
        let source = read(input, path, room).at(path)?;
        room = room.saturating_sub(source.len());
        texts.push((name, path, source));
    }
    let errors = texts
        .par_iter()
        .filter_map(|(name, path, source)| Some((name.as_str(), check_syntax(input, path, source).err()?)));
    let errors: BTreeMap<&str, Diagnostic> = errors.collect();

    // A library copied into a game may bring tests and tools that are not meant for this Lua.
    if !errors.is_empty() {
        let sources = texts.iter().map(|(name, _, source)| (name.as_str(), &source[..])).collect();
        let needed = requires::reachable(&sources);
        let first = errors.get(MAIN_SOURCE).or_else(|| needed.iter().find_map(|name| errors.get(name)));
        first.cloned().map_or(Ok(()), Err)?;
    }
    let broken: BTreeSet<String> = errors.keys().map(|&name| name.to_owned()).collect();
    for Diagnostic { location, message, .. } in errors.into_values() {
        let warn = |place| {
            input.warn(Diagnostic::new(place, format!("{message}; nothing requires this file, so it was left out")))
        };
        location.into_iter().for_each(warn);
    }
    Ok(texts
        .into_iter()
        .filter(|(name, ..)| !broken.contains(*name))
        .map(|(name, _, source)| (name.clone(), source))
        .collect())
}

/// Seeding from the clock shows that the maker wants each launch to differ.
pub fn warn_of_fixed_seed(input: &Input, files: &PathsByName, cart: &Cart) {
    let seeds_from_clock = |(name, _): &(&String, _)| {
        cart.sources.get(*name).is_some_and(|source| everett_library::seeds_from_clock(source))
    };
    if !cart.metadata.random_seed
        && let Some((_, path)) = files.iter().find(seeds_from_clock)
    {
        let problem = "seeds math.random from the clock, which starts at 0 in every launch";
        input.warn(Diagnostic::about(path, format!("{problem}: put seed = \"random\" in cart.toml")));
    }
}

fn check_syntax(input: &Input, path: &Path, file: &[u8]) -> Result<(), Diagnostic> {
    if matches!(file, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
        return Err(Diagnostic::new(path, "it is UTF-16: save it as UTF-8"));
    }
    let key = (file.len() >= MIN_CACHED_BYTES).then(|| cache::key("valid Lua", file));
    if key.is_some_and(|key| input.cache.get::<()>(key).is_some()) {
        return Ok(());
    }
    let source = strip_preamble(file);
    let remember = |_| _ = key.map(|key| input.cache.put(key, &(), &[]));
    compile(source).map(remember).map_err(|error| {
        let text = error.render(&path.display().to_string(), source);
        Diagnostic::with_source(path, Position::of(source, error.span.start), &error.message, &text)
    })
}

/// Reads a file without its BOM and with LF line ends, so that every checkout of a game gives the same cart.
fn read(input: &Input, path: &Path, room: usize) -> Result<Vec<u8>> {
    ensure!(!input.is_larger(path, room)?, "it takes the cart past {MAX_UNPACKED_BYTES} bytes");
    let bytes = input.files.read(path, room)?;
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
