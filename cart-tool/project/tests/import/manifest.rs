//! `cart.toml`.

use everett_cart::Metadata;

use crate::Game;
use crate::art::rgba_png;

#[test]
fn settings_reach_the_cart_and_the_rest_get_defaults() {
    assert_eq!(Game::new().cart().metadata, Metadata { ram_mib: 2, seed: 0, mouse: false, ..Metadata::new("Test") });
    let game = Game::new().with("cart.toml", "title = 'E\u{301}té'\nram = 256\nseed = 9\nmouse = true");
    assert_eq!(game.cart().metadata, Metadata { ram_mib: 256, seed: 9, mouse: true, ..Metadata::new("Été") });
}

#[test]
fn a_mistake_is_shown_with_its_file_place_and_cause() {
    let mut game = Game::new().with("art/walk.png", rgba_png(4, &[[0; 4]; 8]));
    for (line, place, cause) in [
        ("mosue = true", "2:1", "unknown field `mosue`"),
        ("ram = 3", "2:7", "power of two from 2 to 256"),
        ("ram = 512", "2:7", "power of two from 2 to 256"),
        ("mouse = 'yes'", "2:9", "expected a boolean"),
        ("seed\u{a0}= 1", "2:5", "a no-break space (U+00A0)"),
        ("id = '\u{a0}'\u{a0}", "2:9", "a no-break space"),
        ("\u{a0}\u{a0}seed = 1", "2:1", "a no-break space"),
        ("seed =\u{3000}1", "2:7", "a special kind of space"),
        ("id = \u{201c}a\u{201d}", "2:6", "a curly quote"),
        ("seed = ", "2:8", "quoted"),
        ("seed = 'clock'", "2:8", "expected \"random\", or a whole number"),
        ("seed = -1", "2:8", "expected \"random\", or a whole number"),
        ("keys.jump = 'space'", "2:6", "\"jump\" is not a button"),
        ("keys.a = 'spaec'", "2:6", "did you mean \"space\"?"),
        ("keys.a = 1", "2:6", "a key's name in quotes"),
        ("keys.5.a = 'x'", "2:6", "[keys.1] to [keys.4]"),
        ("art.walk.gird = [2, 2]", "2:10", "unknown field `gird`"),
        ("art.wlak.grid = [2, 2]", "2:5", "named \"wlak\"; the nearest is \"walk\""),
        ("art.walk.grid = [3, 2]", "2:17", "4x2, which is not a whole number of 3x2 frames"),
        ("art.walk.grid = [0, 2]", "2:18", "nonzero"),
        ("art.walk.grid = [2, 2, 2]", "2:17", "a frame's width and height"),
        ("art.walk = { grid = [2, 2], frames = 3 }", "2:38", "only 2 frames"),
        ("art.walk.durations = [1, 2]", "2:22", "one duration for each of 1 frames"),
        ("art.walk.tags.a = { from = 1, to = 2 }", "2:19", "there are 1 frames"),
        ("art.walk.tags.a = { from = 1, to = 1, direction = 'back' }", "2:51", "unknown variant `back`"),
        ("art.walk.layers = ['ink']", "2:20", "only an Aseprite file has layers"),
        ("font.wlak.grid = [2, 2]", "2:6", "the nearest is \"walk\""),
        ("palette.dusk.clear = 0", "2:9", "no palette is named \"dusk\""),
    ] {
        game = game.with("cart.toml", format!("title = 'Test'\n{line}\n"));
        game.fails(&[&format!("game/cart.toml:{place}"), cause]);
    }
}

#[test]
fn devices_keys_and_a_random_seed_reach_the_cart() {
    let settings = "title = 'T'\nseed = 'random'\nkeyboard = true\nsticks = true\n\
        [keys]\nUp = ['W', 'up']\na = 'space'\n[keys.3]\nb = []";
    let Metadata { random_seed, keyboard, sticks, keys, .. } = Game::new().with("cart.toml", settings).cart().metadata;
    assert!(random_seed && keyboard && sticks);
    assert_eq!(format!("{keys:?}"), r#"[{"a": ["space"], "up": ["w", "up"]}, {}, {"b": []}]"#);
    let largest = Game::new().with("cart.toml", "title = 'T'\nseed = 18446744073709551615").cart();
    assert_eq!(largest.metadata.seed, u64::MAX);
}

#[test]
fn seeding_from_the_clock_needs_a_random_seed() {
    let game = Game::new().with("main.lua", "math.randomseed(os.time())");
    assert!(game.warnings().contains("seed = \"random\""));
    assert_eq!(game.with("cart.toml", "title = 'T'\nseed = 'random'").warnings(), "");
}

#[test]
fn data_files_keep_their_bytes_and_their_extensions() {
    let game = Game::new().with("Data/a.b/items.JSON", "[\r\n]").with("Data/plain", [0xFF]).with("Data/.hidden", "");
    let data = Vec::from_iter(game.cart().data.into_iter().map(|(path, file)| (path, file.0)));
    assert_eq!(data, [("data/a.b/items.JSON".into(), b"[\r\n]".into()), ("data/plain".into(), vec![0xFF])]);
}

#[test]
fn a_title_is_needed() {
    Game::new().with("cart.toml", "").fails(&["game/cart.toml", "missing field `title`"]);
    Game::new().with("cart.toml", "title = ''").fails(&["game/cart.toml:1:9", "title is empty"]);
}

#[test]
fn the_manuals_example_builds() {
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/making-a-cart.md")).unwrap();
    let example = manual.split("```").find_map(|block| block.strip_prefix("toml")).unwrap();
    let sheet = rgba_png(32, &[[0; 4]; 32 * 48]);
    let cart =
        Game::new().with("cart.toml", example).with("art/walk.png", &sheet).with("art/foes/bat.png", &sheet).cart();
    assert_eq!([cart.sprites["walk"].frames.len(), cart.sprites["foes/bat"].frames.len()], [4, 5]);
}

#[test]
fn a_sound_table_reaches_the_cart() {
    let game = Game::new().with("cart.toml", "title = 'Test'\nsound.ping.preset = 'coin'");
    assert_eq!(Vec::from_iter(game.cart().sounds.keys()), ["ping"]);
}

#[test]
fn the_art_manuals_examples_build() {
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/art.md")).unwrap();
    let examples: String = manual.split("```").filter_map(|block| block.strip_prefix("toml")).collect();
    let cart = Game::new()
        .with("cart.toml", format!("title = 'Test'\n{examples}"))
        .with("art/walk.png", rgba_png(32, &[[0; 4]; 32 * 48]))
        .with("art/hero.aseprite", crate::aseprite::layered())
        .with("art/knight.png", rgba_png(16, &[[0; 4]; 16 * 16]))
        .with("art/window.png", rgba_png(16, &[[0; 4]; 16 * 16]))
        .with("art/score.png", rgba_png(32, &[[0; 4]; 32 * 32]))
        .with("palettes/night.hex", "000000")
        .cart();
    assert_eq!(
        Vec::from_iter(cart.sprites.keys()),
        ["boss", "fleet", "hero", "hero/hat", "hero/shadow", "knight", "walk", "window"]
    );
    assert_eq!([cart.animations["walk"].tags.len(), cart.fonts["score"].glyphs.len()], [2, 14]);
}
