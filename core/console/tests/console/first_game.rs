//! What a maker who comes from elsewhere tries first.

use everett_cart::DataFile;
use everett_console::Tuning;

use crate::player::{Player, assert_fails, cart, one_line, printed};

#[test]
fn a_loop_updates_and_then_draws_once_a_frame() {
    let mut player = Player::new("os.loop(function(dt) print(os.frame(), dt * 60) end, function() print('draw') end)");
    assert_eq!(one_line(&player.idle(2).output), "0 1.0 | draw | 1 1.0 | draw");
    assert_fails("local function update() end\nos.loop(update())", 2, "os.loop takes a function");
    assert_fails("os.loop(function()\nerror('here') end)", 2, "here");
}

#[test]
fn a_file_of_callbacks_is_told_what_to_write() {
    for (main, line) in [
        ("function update() end function draw() end", "os.loop(update, draw)"),
        ("function _init() end function _draw() end function _update60() end", "_init() os.loop(_update60, _draw)"),
        ("TIC = function() end", "os.loop(TIC)"),
        ("local function draw() end", "os.loop(draw)"),
        ("love = {} function love.draw() end", "os.loop(love.draw)"),
    ] {
        let mut player = Player::new(main);
        assert_eq!(player.idle(2).console.advice().and_then(|advice| advice.lines().last()), Some(line));
        assert!(player.picture() != Player::new("").idle(2).picture());
    }
    for main in ["function update() end os.write()", "local t = {} function t.update() end print(t.update())"] {
        assert_eq!(Player::new(main).idle(3).console.advice(), None);
    }
    assert_fails("function love.draw() end", 1, "os.loop(update, draw)");
}

#[test]
fn a_process_has_the_name_that_it_chose_or_its_functions() {
    let main = "local function hero() coroutine.wrap(os.wait)(9) end
        local Bat = {}
        function Bat:fly() os.wait(9) end
        os.thread(hero) os.thread(Bat.fly) os.thread(function() os.name('boss') hero() end)
        os.thread(function() os.wait(9) end) os.wait(9)";
    let processes = Player::new(main).idle(1).console.inspect().processes(0..9);
    let names = Vec::from_iter(processes.iter().map(|process| process.name.as_deref()));
    assert_eq!(names, [Some("main"), Some("hero"), Some("Bat:fly"), Some("boss"), None]);
}

#[test]
fn a_data_file_gives_its_bytes() {
    let mut cart = cart(
        "print(os.file('data/a.bin'):byte(1, -1)) print(os.file('data/b.bin')) print(os.file('main.lua'))
         print(pcall(os.file, 'data/huge'))",
    );
    cart.data.insert("data/a.bin".into(), DataFile(vec![0, 255, 13, 10]));
    cart.data.insert("data/huge".into(), DataFile(vec![0; 3 << 20]));
    let expected = "0 255 13 10 | nil there is no file 'data/b.bin'; did you mean 'data/a.bin'? \
        | nil a game's files are under data/, and 'main.lua' is not | false 'data/huge' has 3145728 bytes";
    let output = one_line(&Player::with(&cart, Tuning::default()).printed());
    assert!(output.starts_with(expected), "{output}");
}

/// The expected lines are those of Debian's `lua5.4`.
#[test]
fn the_leftovers_of_older_luas_work() {
    let main = "print(math.atan2(1, -1), math.pow(2, 10), math.log10(1000), math.ldexp(0.75, 4), math.frexp(12))
        print(math.cosh(1), math.sinh(1), math.tanh(1))
        local order = { __lt = function(a, b) return a[1] < b[1] end }
        local one, two = setmetatable({ 1 }, order), setmetatable({ 2 }, order)
        print(one <= two, two <= one, one >= one, (pcall(function() return {} <= {} end)))";
    let expected = "2.3561944901923 1024.0 3.0 12.0 0.75 4 | 1.5430806348152 1.1752011936438 0.76159415595576 \
        | true false true false";
    assert_eq!(printed(main), expected);
}

#[test]
fn a_voice_tells_how_far_it_has_played() {
    let main = "local voice = snd.play('steady', { pitch = 0.5 }) print(snd.position(voice)) os.wait(6)
        print(('%.3f'):format(snd.position(voice))) snd.stop(voice) print(snd.position(voice), snd.position('music'))";
    let output = Player::with(&crate::assets::cart(main), Tuning::default()).printed();
    assert_eq!(one_line(&output), "0.0 | 0.050 | nil nil");
}
