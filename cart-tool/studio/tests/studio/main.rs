//! The documents under random edits, the workspace, and the interface driven as a maker would.

mod host;
mod interface;
mod maps;
mod pictures;
mod stage;
mod texts;
mod tunes;
mod workspace;

use everett_cart::Cart;
use everett_project::{Cache, Variant};
use everett_studio::workspace::{FileMap, MemoryStore, Store};
use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(21), failure_persistence: None, ..Config::default() }
}

/// A game with these files, besides any `cart.toml` and `main.lua` that they lack.
fn game(files: &[(&str, &[u8])]) -> FileMap {
    let least = [("cart.toml", &b"title = 'Test'\n"[..]), ("main.lua", b"")];
    least.iter().chain(files).map(|&(path, bytes)| (path.to_owned(), bytes.to_vec())).collect()
}

fn build(files: FileMap) -> Cart {
    let (sources, folder) = MemoryStore::new(files).sources();
    everett_project::build(&*sources, &folder, Variant::default(), &Cache::default())
        .result
        .unwrap_or_else(|error| panic!("{error}"))
}
