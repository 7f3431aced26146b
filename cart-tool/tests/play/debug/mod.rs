//! `cart-tool debug` and `eval`, and what `run` and `test` say of an error or a difference.

mod editor;
#[cfg(feature = "window")]
mod hunt;
mod protocol;
#[cfg(feature = "window")]
mod window;

use crate::{Game, assert_has};

/// Fails in frame 30, which its `trap` has doomed in frame 10.
const TRAPPED: &str = "local hero = { row = 1, bag = { 'key', 'map', size = 2 } }
local grid = { { 'floor' } }
local function trap(victim)
  os.wait(10)
  victim.row = 2
  os.send(1, 'sprung')
  os.wait(1000)
end
os.thread(trap, hero)
for turn = 0, 1000 do
  print(turn)
  gfx.rect(turn, 0, 4, 4, 0xFFFFFF)
  local cell = turn >= 30 and grid[hero.row][1]
  os.write('turn', turn)
end";

#[test]
fn a_headless_error_comes_with_its_variables() {
    let expected =
        ["stack traceback:", "variables at main.lua:13:\n\tturn = 30\n\tgrid = {{\"floor\"}}\n\thero = {row = 2, bag"];
    Game::new(TRAPPED).fails("run game --headless", &expected);
}

#[test]
fn eval_prints_a_value_after_a_frame_and_nothing_else() {
    let game = Game::new(TRAPPED);
    let eval = |args: &str| game.succeeds(&format!("eval game {args}")).stdout;
    assert_eq!(eval("os.read1('turn'),hero.row --frame 9"), "9\t1\n");
    assert_eq!(eval("hero --frame 10"), "{row = 2, bag = {\"key\", \"map\", size = 2}}\n");
    assert_eq!(eval("#hero.bag[1],hero.bag[1],missing --frame 0"), "3\tkey\n");
    game.fails("eval game hero", &["fails in frame 30", "attempt to index"]);
    game.fails("eval game hero. --frame 0", &["not Lua"]);
    game.fails("eval game hero.row.x --frame 0", &["attempt to index a number value"]);

    game.succeeds("run game --frames 20 --save-state twenty.state");
    assert_eq!(eval("os.read1('turn') --state twenty.state"), "19\n");
    assert_eq!(eval("os.read1('turn') --state twenty.state --frame 25"), "25\n");
    assert_eq!(eval("os.read1('turn') --state twenty.state --frame 5"), "5\n");
}

#[test]
fn eval_sees_the_variables_of_a_state_that_has_failed() {
    let game = Game::new(TRAPPED);
    game.write("failed.state", failed_state(&game));
    let printed = game.succeeds("eval game turn,hero.row --state failed.state");
    assert_eq!(printed.stdout, "30\t2\n");
    assert_has(&printed.stderr, &["at the error: main.lua:13"]);
}

fn failed_state(game: &Game) -> Vec<u8> {
    let cart = cart_tool::project::load(&game.path("game")).unwrap();
    let mut playback = everett_session::Playback::new(&cart, Default::default()).unwrap();
    while playback.play_frame(&mut std::io::sink()).is_ok() {}
    playback.save_state().unwrap()
}

#[test]
fn a_failed_test_names_the_first_draw_or_sound_that_differs() {
    let source = "local function star(x)
  while true do
    gfx.rect(x, 0, 4, 4, 0xFFFFFF)
    os.write()
  end
end
os.thread(star, 10)
for frame = 0, 99 do
  gfx.rect(-50, frame, 4, 4, 0xFF0000)
  if frame == 5 then snd.play('coin') end
  if frame == 7 then gfx.circle(50, 50, 9, 0x00FF00) end
  if frame == 8 then snd.play('jump') end
  os.write()
end";
    let game = Game::new(source);
    game.write("game/cart.toml", "title = 'Test'\nsound.coin.preset = 'coin'\nsound.jump.preset = 'jump'");
    game.write("game/tests/play.input", "frames 20").succeeds("test game --update");
    let changes: [(&str, &str, &[&str]); 6] = [
        (
            "star, 10",
            "star, 11",
            &["first draw that differs is at main.lua:3, in star (pid 2), at moment 0:", "gfx.rect(x, 0"],
        ),
        // A draw that is off the screen differs too, but does not show.
        ("frame == 7", "frame == 70", &["a draw is missing", "main.lua:11"]),
        ("os.thread(star, 10)", "os.thread(star, 10) gfx.camera(0, { x = 1 })", &["no draw differs", "main.lua:3"]),
        ("os.thread(star, 10)", "os.thread(star, 10)\ngfx.clear(9)", &["first draw that differs is at main.lua:8"]),
        ("'jump'", "'jump', { pitch = 2 }", &["frame 8 differs", "first sound that differs is at main.lua:12"]),
        ("frame == 5", "false", &["a sound is missing", "main.lua:10"]),
    ];
    for (old, new, expected) in changes {
        game.write("game/main.lua", source.replace(old, new).replace("-50", "-60")).fails("test game", expected);
    }
}
