//! Which of the library's globals and modules a game can reach. It errs only towards linking too much.

use std::collections::BTreeSet;

use everett_lua::compile::{Word, literal_argument, strip_preamble, words};

/// With any of these, a game can reach a global or a module without spelling its name.
const REFLECTION: [&str; 5] = ["_G", "_ENV", "debug", "load", "package"];
/// The parts of the library that are globals, and need no `require`.
const GLOBALS: [&str; 2] = ["enum", "series"];

/// The tokens from `randomseed` to `time` in `math.randomseed(math.floor(os.time()))`.
const SEED_WORDS: usize = 8;

#[derive(Default)]
pub(crate) struct Usage {
    /// The globals of interest that it names, and the modules that it requires by a literal.
    names: BTreeSet<Vec<u8>>,
    has_computed_require: bool,
    /// Whether it gives `os.time` or `os.clock` to `math.randomseed`.
    pub seeds_from_clock: bool,
}

impl Usage {
    pub fn of<'a>(sources: impl Iterator<Item = &'a [u8]>) -> Usage {
        let mut usage = Usage::default();
        sources.for_each(|source| usage.scan(source));
        usage
    }

    pub fn may_use(&self, name: &str) -> bool {
        let mentions = |name: &str| self.names.contains(name.as_bytes());
        mentions(name) || self.has_computed_require || REFLECTION.into_iter().any(mentions)
    }

    pub fn scan(&mut self, source: &[u8]) {
        let (mut words, mut is_field) = (words(strip_preamble(source)).peekable(), false);
        let mut since_randomseed = usize::MAX;
        while let Some(word) = words.next() {
            since_randomseed = if word == Word::Name(b"randomseed") { 0 } else { since_randomseed.saturating_add(1) };
            self.seeds_from_clock |=
                since_randomseed <= SEED_WORDS && is_field && matches!(word, Word::Name(b"time" | b"clock"));
            match word {
                // `game.load` is not the global `load`.
                Word::Name(_) if is_field => {}
                Word::Name(b"require") => match literal_argument(&mut words) {
                    Some(module) => _ = self.names.insert(module),
                    None => self.has_computed_require = true,
                },
                Word::Name(name) if REFLECTION.iter().chain(&GLOBALS).any(|known| known.as_bytes() == name) => {
                    self.names.insert(name.to_vec());
                }
                _ => {}
            }
            is_field = matches!(word, Word::Other(b"." | b":"));
        }
    }
}
