//! The cache saves work, and never changes a cart.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use everett_project::{Cache, Storage, Variant};

use crate::Game;
use crate::art::{distinct_colors, rgba_png};

type Entries = HashMap<u128, Vec<u8>>;

/// Its entries, and how many times one was put.
#[derive(Clone, Default)]
struct Counting(Arc<Mutex<(Entries, usize)>>);

impl Storage for Counting {
    fn get(&self, key: u128) -> Option<Vec<u8>> {
        self.0.lock().unwrap().0.get(&key).cloned()
    }

    fn put(&self, key: u128, entry: Vec<u8>) {
        let mut held = self.0.lock().unwrap();
        held.0.insert(key, entry);
        held.1 += 1;
    }
}

#[test]
fn only_what_has_changed_is_imported_again_and_the_cart_and_warnings_are_as_without_a_cache() {
    let storage = Counting::default();
    let (cache, mut game) = (Cache::new(storage.clone()), Game::new());
    let photo = rgba_png(32, &distinct_colors(1024));
    for (file, contents, imports) in [
        ("sound/a.mml", &b"c16"[..], 1),
        ("art/photo.png", &photo, 2),
        ("main.lua", b"-- a comment", 2),
        ("sound/b.mml", b"c16", 2),
        ("sound/a.mml", b"d16", 3),
        ("cart.toml", b"title = 'T'\nsound.a.volume = 0.5", 4),
        ("cart.toml", b"title = 'T'\n\n\nsound.a.volume = 0.5\nart.photo.grid = [8, 8]", 4),
        ("cart.toml", b"title = 'T'\nsound.a.volume = 0.25", 5),
    ] {
        game = game.with(file, contents);
        let (cached, fresh) =
            (everett_project::build(&game.0, "game".as_ref(), Variant::default(), &cache), game.build());
        assert!(cached.result.unwrap() == fresh.result.unwrap() && cached.warnings == fresh.warnings, "{file}");
        assert_eq!(storage.0.lock().unwrap().1, imports, "{file}");
    }
}

#[test]
fn the_number_of_threads_changes_neither_the_cart_nor_which_error_is_given() {
    let add = |game: Game, n: u32| {
        game.with(&format!("art/{n}.png"), rgba_png(1, &distinct_colors(n))).with(&format!("sound/{n}.mml"), "c64")
    };
    let game = (1..40).fold(Game::new(), add);
    let broken = Game(game.0.clone()).with("art/30.png", "").with("art/9.png", "").with("sound/1.mml", "z");
    let with_threads = |count| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap();
        pool.install(|| (game.bytes(), broken.build().result.unwrap_err()))
    };
    assert!(with_threads(1) == with_threads(7));
}
