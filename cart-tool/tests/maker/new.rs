use std::fs;

use crate::{CART_TOOL, Home, assert_has, printed};

#[test]
fn a_new_game_passes_its_test_scores_in_it_and_keeps_the_stubs_out_of_its_cart() {
    let home = Home::new();
    assert_has(&home.succeeds("", "new games/star-catcher"), &["cd games/star-catcher", "cart-tool run"]);
    assert_has(&home.succeeds("games/star-catcher", "test"), &["1 passed"]);
    let hashes = home.text("games/star-catcher/tests/play.hashes");
    let mut sounds: Vec<_> = hashes.lines().filter_map(|line| line.split(' ').nth(2)).collect();
    sounds.dedup();
    assert!(sounds.len() > 2, "the replay collects no coin");

    let cart = cart_tool::project::compile(&home.path("games/star-catcher")).unwrap();
    assert_eq!(cart.metadata.title, "Star catcher");
    assert_eq!(Vec::from_iter(cart.sources.keys()), ["main.lua"]);
}

#[test]
fn any_name_of_a_folder_stays_text_in_the_title_and_in_the_advice() {
    let (home, name) = (Home::new(), "é \"it's\" \\ $x");
    assert_has(&printed(home.command(CART_TOOL).args(["new", name]), 0), &[r#"cd 'é "it'\''s" \ $x'"#]);
    assert_eq!(cart_tool::project::compile(&home.path(name)).unwrap().metadata.title, "É \"it's\" \\ $x");
}

#[test]
fn a_folder_with_a_file_of_a_game_in_any_letter_case_is_left_as_it_was() {
    for file in ["main.lua", "Cart.TOML", "art/hero.aseprite"] {
        let home = Home::new();
        home.write(&format!("game/{file}"), "mine").fails("new game", &["never overwrites"]);
        assert_eq!(fs::read_dir(home.path("game")).unwrap().count(), 1);
        assert_eq!(home.text(&format!("game/{file}")), "mine");
    }
}

#[test]
fn a_fresh_repository_keeps_its_own_settings() {
    let home = Home::new();
    home.write("game/README.md", "mine").write("game/.gitignore", "mine").write("game/.luarc.json", "mine");
    assert_has(&home.succeeds("game", "new ."), &["kept your ./.gitignore", "*.cart", "kept your ./.luarc.json"]);
    assert_eq!(home.text("game/.gitignore") + &home.text("game/.luarc.json"), "minemine");
    home.succeeds("game", "test");
}

#[test]
fn stubs_replaces_those_of_an_older_release() {
    let home = Home::new();
    home.write("game/.everett/gfx.lua", "old").succeeds("game", "stubs");
    assert_has(&home.text("game/.everett/gfx.lua"), &["function gfx.draw("]);
    assert_has(&home.text("game/.luarc.json"), &[".everett"]);
}
