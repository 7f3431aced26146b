//! Which of a game's Lua files `require` can reach from `main.lua`. It errs only towards finding too many.

use std::collections::{BTreeMap, BTreeSet};

use everett_cart::MAIN_SOURCE;
use everett_lua::compile::{Word, strip_preamble, words};

/// What is known of the name that one `require` is given.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Name {
    Exactly(Vec<u8>),
    /// A start and an end, as in `"levels." .. number` or `folder .. ".util"`. Either may be empty.
    Between(Vec<u8>, Vec<u8>),
}

pub fn reachable<'a>(sources: &'a BTreeMap<&str, &[u8]>) -> BTreeSet<&'a str> {
    let (mut reached, mut waiting, mut seen) = (BTreeSet::from([MAIN_SOURCE]), vec![MAIN_SOURCE], BTreeSet::new());
    while let Some(path) = waiting.pop() {
        for name in required(sources.get(path).copied().unwrap_or_default()) {
            if !seen.contains(&name) {
                waiting.extend(sources.keys().copied().filter(|path| name.may_load(path) && reached.insert(path)));
                seen.insert(name);
            }
        }
    }
    reached
}

fn required(source: &[u8]) -> Vec<Name> {
    let words: Vec<_> = words(strip_preamble(source)).collect();
    let calls = (0..words.len()).filter(|&index| words[index] == Word::Name(b"require"));
    calls.map(|index| argument(&words[index + 1..])).collect()
}

/// From the words that follow `require`.
fn argument(words: &[Word]) -> Name {
    const JOIN: Word = Word::Other(b"..");
    let dotted = |text: &[u8]| text.iter().map(|&byte| if byte == b'/' { b'.' } else { byte }).collect();
    let mut depth = 0;
    let is_closed = |word: &Word| {
        depth += i32::from(*word == Word::Other(b"(")) - i32::from(*word == Word::Other(b")"));
        depth == 0
    };
    let inside = match words {
        [Word::String(_), ..] => &words[..1],
        _ => words.iter().take(64).position(is_closed).and_then(|end| words.get(1..end)).unwrap_or_default(),
    };
    let has_choice = inside.iter().any(|word| matches!(word, Word::Other(b"or" | b"and" | b",")));
    match inside {
        [Word::String(name)] => Name::Exactly(dotted(name)),
        _ if has_choice => Name::Between(Vec::new(), Vec::new()),
        _ => Name::Between(
            if let [Word::String(start), join, ..] = inside
                && *join == JOIN
            {
                dotted(start)
            } else {
                Vec::new()
            },
            if let [.., join, Word::String(end)] = inside
                && *join == JOIN
            {
                dotted(end)
            } else {
                Vec::new()
            },
        ),
    }
}

impl Name {
    fn may_load(&self, path: &str) -> bool {
        let module = path.trim_end_matches(".lua").replace('/', ".");
        [Some(&module[..]), module.strip_suffix(".init")].into_iter().flatten().map(str::as_bytes).any(|module| {
            match self {
                Self::Exactly(name) => module == name,
                Self::Between(start, end) => module.starts_with(start) && module.ends_with(end),
            }
        })
    }
}
