use std::fs;

use crate::{Game, in_repository};

#[test]
fn the_reference_scripts_print_what_the_reference_does() {
    let files = fs::read_dir(in_repository("core/console/tests/scripts")).unwrap().map(|entry| entry.unwrap().path());
    let scripts: Vec<_> = files.filter(|path| path.extension().is_some_and(|extension| extension == "lua")).collect();
    assert!(scripts.len() >= 5);
    for script in scripts {
        let printed = Game::new("").write("script.lua", fs::read(&script).unwrap()).succeeds("exec script.lua");
        assert_eq!(printed.stdout, fs::read_to_string(script.with_extension("out")).unwrap(), "{script:?}");
        assert_eq!(printed.stderr, "");
    }
}

#[test]
fn a_script_gets_every_word_after_its_name_and_prints_no_result() {
    let printed = Game::new("print(arg[0], ...) return 5").succeeds("exec game/main.lua --help -- -1 é");
    assert_eq!(printed.stdout, "game/main.lua\t--help\t--\t-1\té\n");
}

#[test]
fn require_looks_beside_the_script_and_nowhere_else() {
    let game = Game::new("print((require('lib.near'))) print((pcall(require, 'far')), (pcall(require, ...)))");
    game.write("game/lib/near.lua", "return 7").write("far.lua", "return 8");
    let far = game.path("far");
    assert_eq!(game.succeeds(&format!("exec game/main.lua {}", far.display())).stdout, "7\nfalse\tfalse\n");
}

#[test]
fn an_error_gives_its_place_source_and_traceback_after_what_was_printed() {
    let game = Game::new("print('before')\nlocal function inner() return {} + 1 end\ninner()");
    let parts = ["game/main.lua:2: attempt to perform arithmetic", "return {} + 1", "traceback", "game/main.lua:3:"];
    assert_eq!(game.fails("exec game/main.lua", &parts).stdout, "before\n");
    game.fails("exec missing.lua", &["cannot read missing.lua"]);
}

#[test]
fn a_script_has_the_parts_of_the_library_that_only_its_modules_use() {
    let game = Game::new("print(require('outer')())");
    game.write("game/outer/init.lua", "return require 'inner'");
    game.write(
        "game/inner.lua",
        "return function() return require('json').encode { 1 }, type(enum.range), require 'outer' ~= nil end",
    );
    assert_eq!(game.succeeds("exec game/main.lua").stdout, "[1]\tfunction\ttrue\n");
}
