//! Pins: some codes of each version, with the levels that they must name for ever.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::iter;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use everett_cart::Cart;
use everett_levels::{BigUint, Code, Data, Series, Version};
use everett_lua::Random;

use crate::{output, text};

/// In a game's tests folder.
pub const FILE_NAME: &str = "levels.pins";
const HEADING: &str = "# CODE LEVEL. Players keep codes, so these must never change: add a version instead.\n";

/// A version with more levels than this has a sample pinned.
const PINS_PER_VERSION: u32 = 24;

/// A cart's series, and where its pins are or will be.
pub struct Pins {
    /// `tests/levels.pins`.
    pub path: PathBuf,
    series: Result<Series>,
}

impl Pins {
    /// None for a game with no series and no pins. One that fails before it declares a series fails its replays too.
    pub fn open(cart: &Cart, path: &Path) -> Option<Self> {
        let series = Series::open(cart).map_err(anyhow::Error::from);
        (series.is_ok() || path.exists()).then(|| Self { path: path.to_owned(), series })
    }

    /// Gives the number of pins, and whether any were added. An update pins new versions, and never changes a pin: it
    /// is run after any change to the picture, when nobody is thinking of old codes.
    pub fn check(self, update: bool) -> Result<(usize, bool)> {
        let (mut series, path) = (self.series?, self.path.display());
        let old = if self.path.exists() { text::read_string(&self.path)? } else { HEADING.into() };
        let (mut pinned_versions, mut count) = (BTreeSet::new(), 0);
        for (number, line) in text::lines(&old).filter(|(_, line)| !line.starts_with('#')) {
            pinned_versions.insert(check_line(&mut series, line).with_context(|| format!("{path}:{number}"))?);
            count += 1;
        }

        let mut added = String::new();
        for version in series.versions().to_vec().iter().filter(|version| !pinned_versions.contains(&version.number)) {
            ensure!(update, "{path} pins no level of version {}: record some with --update", version.number);
            for code in sample(&mut series, version)? {
                let level = series.decode(&code).with_context(|| format!("cannot pin {code}"))?;
                writeln!(added, "{code} {}", sorted(level))?;
                count += 1;
            }
        }
        if !added.is_empty() {
            output::write_atomically(&self.path, format!("{}\n\n{added}", old.trim_end()).as_bytes())?;
        }
        Ok((count, !added.is_empty()))
    }
}

/// Gives the pin's version.
fn check_line(series: &mut Series, line: &str) -> Result<u32> {
    let (code, pinned) = line.split_once(char::is_whitespace).context("a line is CODE LEVEL")?;
    let (code, pinned): (Code, _) = (code.parse()?, pinned.trim());
    let version = code.version();
    let now = match series.decode(&code) {
        Ok(level) => sorted(level).to_string(),
        Err(error) => format!("no level: {error}"),
    };
    if now != pinned {
        bail!(
            "the enumeration of version {version} has changed, so its codes no longer name the same levels\n  \
             {code} was {pinned}\n  {code} is  {now}\n\
             Put version {version} back as it was, and add a version for the new levels. \
             If no player has its codes yet, delete its pins and run --update."
        );
    }
    Ok(version)
}

/// The first level, and others from all over the version. A change to any part of a level moves most of them.
fn sample(series: &mut Series, version: &Version) -> Result<BTreeSet<Code>> {
    let code = |number: BigUint| Ok(Code::new(version.number, number)?);
    match &version.count {
        Some(count) if *count <= PINS_PER_VERSION.into() => {
            (0..PINS_PER_VERSION).map(BigUint::from).take_while(|number| number < count).map(code).collect()
        }
        Some(count) => {
            let mut random = Random::seeded(version.number.into(), 0);
            let words = count.bits() as usize / 32 + 2;
            let mut anywhere = || BigUint::new(iter::repeat_with(|| random.next_bits() as u32).take(words).collect());
            let others = (2..PINS_PER_VERSION).map(|_| anywhere() % count);
            [BigUint::ZERO, count - 1u8].into_iter().chain(others).map(code).collect()
        }
        // A number drawn blindly could name a level of any size, where the generator's are those that players get.
        None => {
            let generated = (1..PINS_PER_VERSION).map(|seed| Ok(series.generate(version.number, &[], seed.into())?));
            iter::once(code(BigUint::ZERO)).chain(generated).collect()
        }
    }
}

/// With each table's keys in one order, since the order in which a level's fields are set is no part of it.
fn sorted(data: Data) -> Data {
    match data {
        Data::List(items) => Data::List(items.into_iter().map(sorted).collect()),
        Data::Table(pairs) => {
            let mut pairs: Vec<_> = pairs.into_iter().map(|(key, item)| (sorted(key), sorted(item))).collect();
            pairs.sort_by_cached_key(|(key, _)| key.to_string());
            Data::Table(pairs)
        }
        other => other,
    }
}
