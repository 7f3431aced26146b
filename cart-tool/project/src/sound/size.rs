//! Refuses sounds that cannot fit in a cart, from their durations, before time goes into encoding any.

use anyhow::{Result, bail};
use everett_audio::qoa;
use everett_cart::limits::MAX_FILE_BYTES;
use rayon::prelude::*;

use super::Source;
use crate::input::Input;

/// How much sound a file holds.
pub struct Extent {
    pub frames: u64,
    pub rate: u32,
    pub is_stereo: bool,
}

/// Stereo whose sides are equal takes half the room, but that shows only in the samples.
#[derive(Clone, Copy, PartialEq)]
pub enum Sides {
    AsDeclared,
    /// Decodes until the sides differ.
    AsHeard,
}

pub fn check_ahead(input: &Input, sources: &[Source]) -> Result<()> {
    let check_as = |sides| {
        // A file that cannot be measured gets its error when it is imported.
        let sizes: Vec<_> = sources.par_iter().map(|source| size(input, source, sides).unwrap_or(0)).collect();
        check(sources.iter().map(|source| source.name).zip(sizes))
    };
    check_as(Sides::AsDeclared).or_else(|_| check_as(Sides::AsHeard))
}

fn size(input: &Input, source: &Source, sides: Sides) -> Result<usize> {
    let is_mono = source.settings.is_some_and(|table| table.get_ref().mono);
    let Some(extent) = source.measure(input, if is_mono { Sides::AsDeclared } else { sides })? else { return Ok(0) };
    let frames = extent.frames * u64::from(source.rate()) / u64::from(extent.rate);
    Ok(qoa::file_size(frames as u32, if extent.is_stereo && !is_mono { 2 } else { 1 }))
}

/// Takes each sound's name and bytes.
pub fn check<'a>(sizes: impl Iterator<Item = (&'a str, usize)>) -> Result<()> {
    let mut sizes: Vec<_> = sizes.collect();
    let total: u64 = sizes.iter().map(|&(_, bytes)| bytes as u64).sum();
    if total <= MAX_FILE_BYTES as u64 {
        return Ok(());
    }
    let mebibytes = |bytes: u64| format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20));
    sizes.sort_by_key(|&(_, bytes)| std::cmp::Reverse(bytes));
    let largest = sizes.iter().take(3).map(|&(name, bytes)| format!("{name:?} ({})", mebibytes(bytes as u64)));
    bail!(
        "the sounds take {}, and a cart holds {}: set mono or a lower rate for long ones, such as {}",
        mebibytes(total),
        mebibytes(MAX_FILE_BYTES as u64),
        Vec::from_iter(largest).join(", ")
    )
}
