//! Which of the pad's buttons a game uses, so that the legend and a touch pad show no others.
//!
//! A pad is a plain Lua table, so this reads the game's tokens. The hard case is `thing.x`, which is a button only if the
//! thing looks like a pad or the field is used as a condition. In doubt a button counts as used. Nothing here decides
//! what reaches the game: every key and gamepad button always does.

use std::collections::BTreeSet;

use everett_cart::Cart;
use everett_lua::compile::{Word, strip_preamble, words};

/// What a legend can show, the most needed first. `aim` is the right stick.
pub const CONTROLS: [&str; 10] = ["dpad", "aim", "a", "b", "start", "x", "y", "l", "r", "select"];

/// Parts of the names that pads are given.
const PAD_NAMES: [&str; 8] = ["pad", "pressed", "released", "held", "control", "input", "button", "joy"];
const BEFORE_CONDITION: &str = "if elseif while until not";
const AFTER_CONDITION: &str = "then do and";
const OPERATORS: &str = "+ - * / // % ^ .. < > <= >= == ~= & | ~ << >> # . [ ( :";
/// In tokens or fields, so that no source takes long to read.
const MAX_LOOK_BACK: usize = 32;

/// What a game reads of the pads.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// Some of [`CONTROLS`].
    pub controls: BTreeSet<&'static str>,
    pub has_two_players: bool,
}

impl Usage {
    pub fn of(cart: &Cart) -> Usage {
        let mut tokens = Vec::from_iter(cart.sources.values().flat_map(|source| words(strip_preamble(source))));
        // The library's menus take any pad, which does not make a game one for two.
        let has_two_players = cart.metadata.keys.len() > 1
            || tokens.windows(3).any(|it| it[0] == Word::Name(b"read") && it[1..].iter().any(is_controller));

        // A game with a series has every module linked, whether or not it requires them. Modules require each other.
        let may_read = |(path, text): &&(String, String)| path.starts_with("/modules/") || text.contains("pressed");
        let (own, mut unread) = (tokens.len(), Vec::from_iter(cart.library.files.iter().filter(may_read)));
        while let Some(index) = unread.iter().position(|(path, _)| {
            let module = path.strip_prefix("/modules/");
            tokens.contains(&module.map_or(Word::Name(b"series"), |name| Word::String(name.into())))
        }) {
            tokens.extend(words(unread.swap_remove(index).1.as_bytes()));
        }

        let mut controls = if tokens.iter().any(is_controller) { read_in(&tokens, own) } else { BTreeSet::new() };
        let bound = cart.metadata.keys.iter().flatten().filter(|(_, keys)| !keys.is_empty());
        controls.extend(bound.filter_map(|(button, _)| control(button.as_bytes())));
        controls.retain(|&name| name != "aim" || cart.metadata.sticks);
        Usage { controls, has_two_players }
    }
}

/// The first `own` tokens are the game's. The rest are the library's.
fn read_in(tokens: &[Word], own: usize) -> BTreeSet<&'static str> {
    let mut pads = BTreeSet::new();
    for at in (0..tokens.len()).filter(|&at| is_controller(&tokens[at])) {
        // As in `p = os.read1("controller")` and `for _, p in ipairs(os.read("controller"))`.
        let mut before = tokens[..at].iter().rev().skip_while(|it| matches!(it, Word::Name(_)) || is_one_of(it, ". ("));
        if let (true, Some(Word::Name(name))) = (before.next().is_some_and(|it| is_one_of(it, "= in")), before.next()) {
            pads.insert(*name);
        }
    }
    let is_pad = |expression: &[Word]| match split_last_name(expression) {
        Some((name, suffix)) => {
            let lowercase = String::from_utf8_lossy(name).to_ascii_lowercase();
            pads.contains(name)
                || PAD_NAMES.iter().any(|part| lowercase.contains(part))
                || suffix.iter().any(is_controller)
        }
        None => false,
    };

    let [mut used, mut quoted, mut mentioned] = [const { BTreeSet::new() }; 3];
    let mut first_computed_field = None;
    for (at, token) in tokens.iter().enumerate() {
        let (before, after) = (&tokens[..at], tokens.get(at + 1).unwrap_or(&Word::Other(b"")));
        match (token, before) {
            (Word::Name(field), [owner @ .., Word::Other(b".")]) => used.extend(control(field).filter(|_| {
                let is_long = field.len() > 1 && !owner.ends_with(&[Word::Name(b"mouse")]);
                is_long || is_pad(owner) || is_condition(owner, after)
            })),
            (Word::Name(name), _) if at < own => mentioned.extend(control(name).filter(|_| is_one_of(after, "="))),
            (Word::String(text), _) => {
                let words = text.split(|byte| !byte.is_ascii_alphanumeric());
                mentioned.extend(words.filter_map(control).filter(|_| at < own));
                quoted.extend(control(text));
                let pictures = text.split(|&byte| byte == b'{').skip(1);
                used.extend(pictures.filter_map(|rest| control(rest.split(|&byte| byte == b'}').next()?)));
            }
            // What is indexed straight after `read("controller")` is the list of pads.
            (Word::Other(b"["), [.., Word::Name(name)]) if is_pad(before) && !name.ends_with(b"pads") => {
                first_computed_field.get_or_insert(at);
            }
            _ => {}
        }
    }
    // With `pad[name]`, any word in a string and any table's key may be a button's name. The library takes whole strings.
    used.extend(quoted.into_iter().filter(|_| first_computed_field.is_some()));
    used.extend(mentioned.into_iter().filter(|_| first_computed_field.is_some_and(|at| at < own)));
    used
}

/// The control that a field, a picture or a key of `[keys]` is of.
fn control(name: &[u8]) -> Option<&'static str> {
    match name {
        b"up" | b"down" | b"left" | b"right" | b"dx" | b"dy" | b"lx" | b"ly" => Some("dpad"),
        b"rx" | b"ry" | [b'a', b'i', b'm', b'_', ..] => Some("aim"),
        _ => CONTROLS.into_iter().find(|known| known.as_bytes() == name && name != b"aim"),
    }
}

/// Whether a field of the expression at the end of `owner` is tested as it is, which a number hardly ever is.
fn is_condition(mut owner: &[Word], after: &Word) -> bool {
    for _ in 0..MAX_LOOK_BACK {
        let Some((_, suffix)) = split_last_name(owner) else { break };
        owner = &owner[..owner.len() - suffix.len() - 1];
        let [outer @ .., Word::Other(b"." | b":")] = owner else { break };
        owner = outer;
    }
    let before = owner.last().unwrap_or(&Word::Other(b""));
    let is_operand = is_one_of(before, OPERATORS) && !is_one_of(before, "(") || is_one_of(after, OPERATORS);
    !is_operand && (is_one_of(before, BEFORE_CONDITION) || is_one_of(after, AFTER_CONDITION))
}

/// The name at the end of these tokens, and the calls and indices that follow it.
fn split_last_name<'a>(tokens: &'a [Word<'a>]) -> Option<(&'a [u8], &'a [Word<'a>])> {
    let mut depth = 0;
    tokens.iter().enumerate().rev().take(MAX_LOOK_BACK).find_map(|(at, token)| {
        depth += i32::from(is_one_of(token, ") ]")) - i32::from(is_one_of(token, "( ["));
        match token {
            Word::Name(name) if depth == 0 => Some((*name, &tokens[at + 1..])),
            _ => None,
        }
    })
}

fn is_controller(token: &Word) -> bool {
    matches!(token, Word::String(text) if text == b"controller")
}

fn is_one_of(token: &Word, symbols: &str) -> bool {
    matches!(token, Word::Other(text) if symbols.split(' ').any(|symbol| symbol.as_bytes() == *text))
}
