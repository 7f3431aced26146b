//! Help for a maker who has written a game as other consoles want it.

use everett_lua::compile::{Word, strip_preamble, words};

use super::rom::Rom;

/// The functions that PICO-8, TIC-80, LÖVE and others call once a frame.
const UPDATES: [&str; 5] = ["update", "_update", "_update60", "TIC", "love.update"];
const DRAWS: [&str; 3] = ["draw", "_draw", "love.draw"];
/// Those that they call first.
const INITS: [&str; 4] = ["init", "_init", "BOOT", "love.load"];

/// The line that would call the functions which the main file defines, if it defines any for each frame.
pub(crate) fn for_callbacks(rom: &Rom) -> Option<String> {
    let defined = function_names(strip_preamble(rom.sources.get(rom.main())?));
    let find = |names: &[&'static str]| names.iter().copied().find(|name| defined.iter().any(|it| it == name));
    let callbacks = Vec::from_iter([find(&UPDATES), find(&DRAWS)].into_iter().flatten());
    let init = find(&INITS).map(|init| format!("{init}() ")).unwrap_or_default();
    (!callbacks.is_empty()).then(|| {
        let (main, these, arguments) = (rom.main(), callbacks.join(" or "), callbacks.join(", "));
        format!("Nothing calls {these} yet. End {main} with this line:\n\n{init}os.loop({arguments})")
    })
}

/// The names in each `function NAME` and `NAME = function`, with their dots and colons.
pub(crate) fn function_names(source: &[u8]) -> Vec<String> {
    let (mut names, mut name, mut previous, mut is_declaring) = (Vec::new(), Vec::new(), Word::Other(b""), false);
    for word in words(source) {
        match (&previous, &word) {
            (Word::Other(joint @ (b"." | b":")), Word::Name(part)) => name.extend([*joint, part].concat()),
            (_, Word::Name(first)) => name = first.to_vec(),
            (Word::Name(_), Word::Other(b"." | b":" | b"=")) => {}
            (Word::Name(_), Word::Other(b"(")) if !is_declaring => name.clear(),
            (Word::Name(_), Word::Other(b"(")) | (Word::Other(b"="), Word::Other(b"function")) => {
                names.push(String::from_utf8_lossy(&std::mem::take(&mut name)).into_owned());
            }
            _ => name.clear(),
        }
        is_declaring = word == Word::Other(b"function")
            || is_declaring && matches!(word, Word::Name(_) | Word::Other(b"." | b":"));
        previous = word;
    }
    names.retain(|name| !name.is_empty());
    names
}
