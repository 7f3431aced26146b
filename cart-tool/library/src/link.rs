//! Puts the library in a cart.

use std::collections::BTreeSet;

use everett_cart::{Binding, Cart, Library};
use everett_lua::{STANDARD_LUA, required_paths};

use crate::files::{BOOT, ENUM, MODULES, RESEED, SERIES, UI_PARTS};
use crate::usage::Usage;

/// Gives a cart the parts of this release's library that its sources can reach, in place of any that it had.
pub fn link(cart: &mut Cart) {
    let usage = Usage::of(cart.sources.values().map(Vec::as_slice));
    cart.library = reachable(&usage);
    if cart.metadata.random_seed && usage.seeds_from_clock {
        let boot = cart.library.files.iter_mut().find(|(path, _)| path == "/console/boot");
        boot.expect("every library has a boot file").1 += &RESEED.replace("\r\n", "\n");
    }
}

/// The parts that a script and its modules can reach. `read_file` gives a module's source by its path.
pub fn for_script(source: &[u8], read_file: impl Fn(&str) -> Option<Vec<u8>>) -> Library {
    let (mut usage, mut paths, mut seen) = (Usage::of([source].into_iter()), required_paths(source), BTreeSet::new());
    while let Some(path) = paths.pop().filter(|_| !usage.may_use("series")) {
        if let Some(module) = seen.insert(path.clone()).then(|| read_file(&path)).flatten() {
            usage.scan(&module);
            paths.extend(required_paths(&module));
        }
    }
    reachable(&usage)
}

fn reachable(usage: &Usage) -> Library {
    // Tools run bots inside a cart with a series, and a bot is not among the sources.
    if usage.may_use("series") { whole() } else { library(|name| usage.may_use(name)) }
}

/// Whether a source calls `math.randomseed` with `os.time()` or `os.clock()`, which are the same at every launch.
pub fn seeds_from_clock(source: &[u8]) -> bool {
    Usage::of([source].into_iter()).seeds_from_clock
}

/// All of this release's library.
pub fn whole() -> Library {
    library(|_| true)
}

/// A linked cart with default settings, no art, and `main` as its only source.
pub fn cart(title: impl Into<String>, main: impl Into<Vec<u8>>) -> Cart {
    let mut cart = Cart::new(title, main);
    link(&mut cart);
    cart
}

/// Every native is bound, since Lua can look one up by a computed name, and a binding costs only a few bytes.
fn library(is_used: impl Fn(&str) -> bool) -> Library {
    let globals = [("enum", ENUM), ("series", SERIES)].into_iter().filter(|(name, _)| is_used(name));
    let console = BOOT.iter().chain(globals.flat_map(|(_, files)| files));
    let file = |folder: &str, &(name, source): &(&str, &str)| {
        // A checkout may have changed the line ends, and every build of one release must make the same cart.
        (format!("/{folder}/{name}"), source.replace("\r\n", "\n"))
    };
    // A game's own copy of `ui.lua` names the parts, and not `ui`.
    let uses_ui = is_used("ui") || UI_PARTS.iter().any(|(name, _)| is_used(name));
    let modules = MODULES.iter().filter(|(name, _)| is_used(name)).chain(UI_PARTS.iter().filter(|_| uses_ui));
    let files = (STANDARD_LUA.iter().map(|standard| file("stdlib", standard)))
        .chain(modules.map(|module| file("modules", module)))
        .chain(console.map(|part| file("console", part)));
    Library {
        natives: everett_console::natives()
            .map(|name| Binding { lua_name: name.into(), native: name.into() })
            .collect(),
        names: BTreeSet::from_iter(everett_console::names()).into_iter().map(String::from).collect(),
        files: files.collect(),
    }
}
