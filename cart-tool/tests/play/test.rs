use crate::{Game, MOVER, assert_has};

/// A game with one test of 65 frames, which passes.
fn recorded() -> Game {
    let game = Game::new(MOVER);
    let printed = game.write("game/tests/walk.input", "2 1 right\n5 1").succeeds("test game --update");
    assert_has(&printed.stdout, &["updated  game/tests/walk.input (65 frames)"]);
    game
}

#[test]
fn recorded_hashes_pass_and_are_those_of_a_run() {
    let game = recorded();
    assert_has(&game.succeeds("test game --rollback --renderer gl").stdout, &["ok ", "1 passed"]);
    game.succeeds("run game --headless --input game/tests/walk.input --hashes h");
    assert_eq!(game.text("h"), game.text("game/tests/walk.hashes"));
}

#[test]
fn a_failure_names_the_first_frame_that_differs_until_it_is_mended() {
    let game = recorded();
    game.write("game/main.lua", MOVER.replace("0xFF8000", "x < 12 and 0xFF8000 or 0xFF8001"));
    game.fails("test game", &["frame 3 differs", "in the picture", "game/tests/output/walk.expected.png"]);
    let pixel = |kind| game.picture(&format!("game/tests/output/walk.{kind}.png")).pixel(12, 10);
    assert_eq!(["actual", "expected", "difference"].map(pixel), [0xFF8001, 0xFF8000, 0xFF00FF]);
    assert_eq!(game.text("game/tests/output/.gitignore"), "*\n");

    game.succeeds("test game --update");
    assert!(!game.path("game/tests/output/walk.actual.png").exists());
}

#[test]
fn no_expected_picture_is_left_unless_it_has_the_expected_hash() {
    let game = recorded();
    game.write("game/tests/walk.input", "2 1 left\n5 1").write("game/main.lua", MOVER.replace("x + os", "x + 2 * os"));
    game.fails("test game", &["frame 2 differs", "walk.actual.png"]);
    assert!(!game.path("game/tests/output/walk.expected.png").exists());
}

#[test]
fn a_change_of_sound_alone_fails() {
    let game = recorded();
    let hashes = game.text("game/tests/walk.hashes");
    game.write("game/tests/walk.hashes", format!("{}{}", &hashes[..hashes.len() - 17], "0".repeat(16)));
    game.fails("test game", &["frame 64 differs", "in the sound"]);
}

#[test]
fn a_test_that_checks_nothing_or_too_little_fails() {
    let game = Game::new(MOVER);
    game.fails("test game", &["game has no tests"]);
    game.fails("test game --update", &["game has no tests"]);
    game.write("game/tests/walk.input", "5 1 a").fails("test game", &["walk.hashes is missing"]);
    game.write("game/tests/walk.hashes", "# none").fails("test game", &["walk.hashes covers no frames"]);
    game.succeeds("run game --headless --frames 5 --hashes game/tests/walk.hashes");
    game.fails("test game", &["covers 5 frames, but the replay has 6"]);
    game.succeeds("run game --headless --frames 6 --hashes game/tests/walk.hashes");
    game.succeeds("test game");
    game.write("game/tests/gone.hashes", "").fails("test game", &["gone.hashes has no replay"]);
}

#[test]
fn a_game_that_ends_or_fails_sooner_than_it_did_fails_and_keeps_its_hashes() {
    let game = Game::new("os.wait(5)");
    game.write("game/tests/idle.input", "").succeeds("test game --update");
    let hashes = game.text("game/tests/idle.hashes");
    game.write("game/main.lua", "os.wait(4)").fails("test game", &["the game ended before frame 5"]);
    game.write("game/main.lua", "os.wait(2) error('no')").fails("test game --update", &["frame 2", "main.lua:1: no"]);
    assert_eq!(game.text("game/tests/idle.hashes"), hashes);
}

#[test]
fn every_test_runs_whatever_failed_before_it_and_however_it_is_named() {
    let game = recorded();
    game.write("game/tests/a.input", "nonsense").write("game/tests/._walk.input", "\0");
    game.write("game/tests/Z.INPUT", game.read("game/tests/walk.input"));
    game.write("game/tests/Z.Hashes", game.read("game/tests/walk.hashes"));
    game.fails("test missing game", &["missing is not a folder", "a.input:1:", "2 failed, 2 passed"]);
}

#[test]
fn a_game_that_passes_three_quarters_of_its_ram_is_told() {
    for (strings, is_told) in [(14, false), (17, true)] {
        let game = Game::new(&format!(
            "local kept = {{}}
            for i = 1, {strings} do kept[i] = string.char(i):rep(100000) end
            for _ = 1, 50 do os.write('litter', ('x'):rep(30000)) end
            return #kept"
        ));
        let printed = game.write("game/tests/idle.input", "").succeeds("test game --update");
        assert_eq!(printed.stderr.contains("passes 75% of its 2 MiB"), is_told, "{}", printed.stderr);
    }
}
