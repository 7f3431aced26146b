//! Which files of a source folder go into the cart, and under what names.

use crate::Game;
use crate::art::rgba_png;

fn dot() -> Vec<u8> {
    rgba_png(1, &[[9, 9, 9, 255]])
}

#[test]
fn modules_come_from_every_folder_but_tests_and_hidden_ones() {
    let files = ["enemies/boss.lua", "lib/tests/kept.lua", "tests/bot.lua", ".git/hook.lua", "lib/.draft.lua", "a.txt"];
    let cart = files.iter().fold(Game::new(), |game, file| game.with(file, "")).cart();
    assert_eq!(Vec::from_iter(cart.sources.keys()), ["enemies/boss.lua", "lib/tests/kept.lua", "main.lua"]);
}

#[test]
fn a_folder_from_windows_or_macos_gives_the_same_bytes() {
    let clean = Game::new()
        .with("cart.toml", "title = 'Test'\n[art.'big foes/caf\u{e9}.v2']\ngrid = [1, 1]\n")
        .with("lib/text.lua", "return [[\n\na\nb\n]]\n")
        .with("art/big foes/caf\u{e9}.v2.png", dot());
    let travelled = Game::new()
        .with("cart.toml", "\u{feff}title = 'Test'\r\n[art.'big foes/caf\u{e9}.v2']\r\ngrid = [1, 1]\r\n")
        .with("lib/text.LUA", "\u{feff}return [[\r\n\r\na\rb\n\r]]\r\n")
        .with("Art/big foes/cafe\u{301}.v2.PNG", dot());
    let strays = [".DS_Store", "._main.lua", "Art/._x.png", "Art/Thumbs.db", "__MACOSX/._main.lua", "Tests/a.lua"];
    let travelled = strays.iter().fold(travelled, |game, file| game.with(file, [0, 5, 22, 7]));
    assert_eq!(travelled.bytes(), clean.bytes());
    assert_eq!(travelled.warnings(), "");
    assert!(clean.cart().sprites.contains_key("big foes/caf\u{e9}.v2"));
}

#[test]
fn a_missing_main_or_manifest_is_named() {
    for file in ["main.lua", "cart.toml"] {
        let mut game = Game::new();
        game.0.remove(format!("game/{file}")).unwrap();
        game.fails(&[&format!("game has no {file}")]);
    }
}

#[test]
fn a_syntax_error_stops_the_build_only_in_a_file_that_can_be_required() {
    let game = |main: &str| {
        let broken = "#!/usr/bin/env lua\r\nlocal a = 1\r\nlocal b = = 2\r\n";
        let game = Game::new().with("lib/spec/init.lua", broken).with("lib/use.lua", "require 'lib.spec'");
        game.with("lib/init.lua", "require(... .. '.core')").with("main.lua", main)
    };
    for main in [
        "require 'lib.spec'",
        "require('lib/spec/init')",
        "require'lib.use'",
        "require('lib.' .. x)",
        "require(x)",
        "pcall(require, x)",
        "require(x and 'lib.spec' or x .. 'z')",
    ] {
        game(main).fails(&["game/lib/spec/init.lua:3: unexpected symbol near '='", "local b = = 2"]);
    }
    for main in ["", "require 'lib'", "require('levels.' .. tostring(n))", "-- require 'lib.spec'"] {
        let warning =
            "game/lib/spec/init.lua:3:11: unexpected symbol near '='; nothing requires this file, so it was left out\n";
        assert_eq!(game(main).warnings(), warning);
        assert_eq!(Vec::from_iter(game(main).cart().sources.keys()), ["lib/init.lua", "lib/use.lua", "main.lua"]);
    }
}

#[test]
fn lua_in_utf16_is_refused_by_that_name() {
    Game::new().with("main.lua", b"\xff\xfea\0").fails(&["game/main.lua", "UTF-16"]);
}

#[test]
fn every_file_that_an_asset_folder_has_no_use_for_gets_a_warning() {
    for file in [
        "art/photo.JPG",
        "art/font.ttf",
        "art/a",
        "fonts/a.woff2",
        "maps/level.csv",
        "maps/t.png",
        "maps/t.tsx",
        "palettes/a.act",
        "Sound/x/a.mid",
    ] {
        assert!(Game::new().with(file, "").warnings().starts_with(&format!("game/{file} was left out: ")), "{file}");
    }
    for file in ["README.md", "fonts/OFL.txt", "notes/plan.txt", "art/.draft.xcf", "maps/game.tiled-project", "art"] {
        assert_eq!(Game::new().with(file, "").warnings(), "");
    }
}

#[test]
fn two_files_with_one_name_stop_the_build() {
    let game = Game::new().with("art/ball.png", dot()).with("art/ball.PNG", dot());
    game.fails(&["game/art/ball.PNG and game/art/ball.png are both named \"ball\""]);
}
