//! Pads, the mouse and rumble.

use everett_console::{BUTTONS, Input, Mouse, Rumble, Tuning};

use crate::player::{Player, assert_fails, cart, holding, one_line, printed, steps_per_tick};

/// Defines `show(world)`, which prints what pad 1 holds, has pressed (+) and has released (-).
const SHOW: &str = "local function show(world)
      local pad, words = os.read1('controller'), { world }
      for mark, set in pairs { [''] = pad, ['+'] = pad.pressed, ['-'] = pad.released } do
        for name, on in pairs(set) do words[#words + 1] = on == true and mark .. name or nil end
      end
      print(table.concat(words, ' '))
    end ";

#[test]
fn each_bit_of_each_pad_has_its_name() {
    let mut player = Player::new(
        "while true do
          for number, pad in ipairs(os.read('controller')) do
            for name, on in pairs(pad) do if on == true then print(number, name, pad.dx, pad.dy) end end
          end
          os.write()
        end",
    );
    for pad in 0..4 {
        for (bit, name) in BUTTONS.into_iter().enumerate() {
            let mut input = Input::default();
            input.pads[pad] = 1 << bit | 0xF000;
            let axis = |less, more| i32::from(name == more) - i32::from(name == less);
            let expected = format!("{} {name} {} {}", pad + 1, axis("left", "right"), axis("up", "down"));
            assert_eq!(one_line(&std::mem::take(&mut player.frame(input).output)), expected);
        }
    }
}

#[test]
fn a_press_and_a_release_each_last_one_frame() {
    let mut player = Player::new(&format!("{SHOW} while true do show('.') os.write() end"));
    player.play(&["a", "a", "b", "", ""]);
    assert_eq!(one_line(&player.output), ". a +a | . a | . b +b -a | . -b | .");
}

#[test]
fn a_pad_that_is_kept_never_changes() {
    let mut player = Player::new("local pad = os.read1('controller') os.write() print(pad.a, pad.pressed.a, pad.b)");
    assert_eq!(player.play(&["a", "b"]).output, "true\ttrue\tfalse\n");
    assert_fails("os.read1('controller').a = true", 1, "read-only");
    assert_fails("os.read1('controller').pressed.a = true", 1, "read-only");
}

#[test]
fn a_press_belongs_to_one_world_and_a_release_reaches_the_one_that_waited() {
    let mut player = Player::new(&format!(
        "{SHOW} show('out') os.run(function() show('in') os.write() show('in') end)
        while true do show('out') os.write() end"
    ));
    player.play(&["a start", "start b", "b x", "b x"]);
    let expected =
        "out start a +start +a | in start a | in b start +b -a | out start a +start +a | out b x +x -start -a";
    assert_eq!(one_line(&player.output), expected);
}

#[test]
fn input_is_latched_once_a_frame() {
    let main = format!("{SHOW} for _ = 1, 50000 do end show('.') os.write() show('.')");
    let mut player = Player::with(&cart(&main), steps_per_tick(10_000));
    assert!(!player.tick(holding("a")));
    player.frame(holding("b")).frame(holding("a"));
    assert_eq!(one_line(&player.output), ". a +a | . a");
}

#[test]
fn the_mouse_is_a_device_when_the_cart_asks_for_it() {
    let mut cart = cart(
        "while true do
          local mouse = os.read1('mouse')
          print(mouse.x, mouse.y, mouse.left, mouse.pressed.right, mouse.released.left, mouse.middle) os.write()
        end",
    );
    cart.metadata.mouse = true;
    let mut player = Player::with(&cart, Tuning::default());
    for (x, y, buttons) in [(10, 20, 1), (-5, 999, 6)] {
        player.frame(Input { mouse: Mouse { x, y, buttons }, ..Input::default() });
    }
    assert_eq!(one_line(&player.output), "10 20 true false false false | 0 251 false true true true");
    assert_eq!(player.console.mouse(), Mouse { x: 0, y: 251, buttons: 6 });
}

#[test]
fn otherwise_mouse_is_an_ordinary_key_and_moving_it_changes_no_state() {
    assert_eq!(
        printed("print(os.read1('mouse')) os.write('mouse', 'squeak') print(os.read1('mouse'))"),
        "nil | squeak"
    );
    let moved = Input { mouse: Mouse { x: 9, y: 9, buttons: 1 }, ..Input::default() };
    assert!(Player::new("os.wait(9)").frame(moved).state() == Player::new("os.wait(9)").idle(1).state());
}

#[test]
fn rumble_lasts_its_frames() {
    let mut player = Player::new("os.rumble(2, 2, 1, 0.5) os.rumble(1, 600) os.write() os.rumble(1, 0) os.wait(9)");
    let (off, full) = (Rumble::default(), Rumble { strong: 65_535, weak: 65_535 });
    let mixed = Rumble { strong: 65_535, weak: 32_768 };
    assert_eq!(player.idle(1).console.rumble(), [full, mixed, off, off]);
    assert_eq!(player.idle(1).console.rumble(), [off, mixed, off, off]);
    assert_eq!(player.idle(1).console.rumble(), [off; 4]);
    assert_fails("os.rumble(1, 601)", 1, "601 is not from 0 to 600");
    assert_fails("os.rumble(5, 1)", 1, "5 is not from 1 to 4");
}
