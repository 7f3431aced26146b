//! Rolling back before every tick changes nothing, wherever the processes have stopped.

use everett_cart::Cart;
use everett_console::{Console, Input, Status, Tuning};

use crate::player::{Player, cart, steps_per_tick};

/// Blocks in every way that Lua can be in the middle of something, and depends on every input.
pub fn busy_cart() -> Cart {
    let mut cart = cart(include_str!("../carts/busy.lua"));
    cart.sources.insert("slow.lua".into(), b"os.write('loading', (...)) return os.frame()".into());
    cart.metadata.mouse = true;
    cart
}

/// Uses every kind of art, map and sound.
pub fn devices_cart() -> Cart {
    crate::assets::cart(include_str!("../carts/devices.lua"))
}

/// Ticks with a random input, after a cheat now and then.
pub fn tick_at_random(player: &mut Player, random: &mut fastrand::Rng) -> bool {
    if random.u8(..4) == 0 {
        player.console.work_ram_mut()[random.usize(..4)] = random.u8(..);
        player.console.save_ram_mut()[1000] = random.u8(..);
    }
    player.tick(Input::noise(|| random.u64(..)))
}

#[test]
fn the_keyboard_sticks_and_mailboxes_roll_back() {
    let main = "local function scene(depth)
      local child = os.thread(function() while true do os.wait(3) print(#os.receive()) end end)
      for _ = 1, 4 do
        local keys, pad = os.read1('keyboard'), os.read1('controller')
        os.send(child, keys.text)
        if depth < 3 and keys.pressed.a then os.run(scene, depth + 1) end
        print(keys.text, next(os.read1('keyboard').released), keys.repeated.z, pad.lx, pad.ry, os.read1('mouse').wheel)
        os.write()
      end
    end
    while true do os.run(scene, 1) end";
    let mut cart = cart(main);
    (cart.metadata.keyboard, cart.metadata.sticks, cart.metadata.mouse) = (true, true, true);
    let player = assert_rollbacks_change_nothing(&cart, steps_per_tick(4000), 120);
    assert!(player.output.contains("é7"), "{}", player.output);
}

/// Returns the straight run.
fn assert_rollbacks_change_nothing(cart: &Cart, tuning: Tuning, ticks: u64) -> Player {
    let [mut straight, mut rolled] = [0; 2].map(|_| Player::with(cart, tuning));
    let mut wrong = fastrand::Rng::with_seed(u64::MAX);
    for tick in 0..ticks {
        let state = rolled.state();
        assert!(state == straight.state(), "the states differ before tick {tick}");
        let printed = rolled.output.len();
        for _ in 0..wrong.u8(1..4) {
            tick_at_random(&mut rolled, &mut wrong);
        }
        rolled.output.truncate(printed);
        if tick % 16 == 0 {
            rolled.console = Console::with_tuning(cart, tuning).unwrap();
        }
        assert_eq!(rolled.console.load_state(&state), Ok(()));
        assert_eq!(rolled.picture(), straight.picture(), "before tick {tick}");

        let [rolled_finished, finished] =
            [&mut rolled, &mut straight].map(|player| tick_at_random(player, &mut fastrand::Rng::with_seed(tick)));
        assert_eq!((rolled_finished, rolled.console.rumble()), (finished, straight.console.rumble()));
        assert!(rolled.console.samples() == straight.console.samples(), "the sound differs in tick {tick}");
    }
    assert_eq!(rolled.output, straight.output);
    straight
}

#[track_caller]
fn assert_got_through_everything(player: &Player) {
    assert_eq!(player.console.status(), &Status::Running);
    for place in ["pcall", "metamethod", "iterator", "sort", "gsub", "require", "coroutine", "load", "close", "world"] {
        assert!(player.output.contains(place), "{place} is not in {}", player.output);
    }
}

#[test]
fn a_process_can_be_saved_wherever_it_blocks() {
    assert_got_through_everything(&assert_rollbacks_change_nothing(&busy_cart(), Tuning::default(), 60));
}

#[test]
fn a_process_can_be_saved_wherever_a_tick_ends() {
    let player = assert_rollbacks_change_nothing(&busy_cart(), steps_per_tick(5_000), 400);
    assert_got_through_everything(&player);
    assert!(player.console.statistics().late_ticks > 200);
}

#[test]
fn the_console_holds_no_value_that_the_collector_does_not_know_of() {
    let tuning = Tuning { collect_at_every_allocation: true, ..Tuning::default() };
    let stressed = assert_rollbacks_change_nothing(&busy_cart(), tuning, 40);
    assert_got_through_everything(&stressed);

    let mut calm = Player::with(&busy_cart(), Tuning::default());
    for tick in 0..40 {
        tick_at_random(&mut calm, &mut fastrand::Rng::with_seed(tick));
    }
    assert_eq!((calm.picture(), calm.output), (stressed.picture(), stressed.output));
}

#[test]
fn art_maps_and_sound_roll_back_whenever_garbage_is_collected_and_ticks_end() {
    let stressed = Tuning { collect_at_every_allocation: true, ..Tuning::default() };
    let [calm, stressed, late] = [(Tuning::default(), 20), (stressed, 20), (steps_per_tick(100_000), 150)]
        .map(|(tuning, ticks)| assert_rollbacks_change_nothing(&devices_cart(), tuning, ticks));
    assert!(late.output.contains("world") && late.console.statistics().late_ticks > 75);
    assert_eq!([&calm, &stressed, &late].map(|player| player.console.status()), [&Status::Running; 3]);
    assert!(calm.console.samples() == stressed.console.samples());
    assert_eq!((calm.picture(), calm.output), (stressed.picture(), stressed.output));
}

#[test]
fn the_result_screen_and_the_error_screen_roll_back_too() {
    let ends = cart("print(os.read1('controller').a) gfx.draw('dot', 9, 9) os.wait(2) return { os.frame() }");
    assert!(assert_rollbacks_change_nothing(&ends, Tuning::default(), 20).output.lines().count() > 2);
    let fails = cart("gfx.draw('dot', 9, 9) os.wait(2) gfx.draw('dot', 1, 1) error(mem.peek(0))");
    let player = assert_rollbacks_change_nothing(&fails, Tuning::default(), 6);
    assert!(matches!(player.console.status(), Status::Failed(_)));
}

#[test]
fn late_ticks_change_nothing_that_a_cart_can_see() {
    let [prompt, late] = [Tuning::default(), steps_per_tick(5_000)].map(|tuning| {
        let mut player = Player::with(&busy_cart(), tuning);
        let mut random = fastrand::Rng::with_seed(1);
        let pictures = [0; 40].map(|_| player.frame(Input { pads: [random.u16(..); 4], ..Input::default() }).picture());
        (pictures, player.output)
    });
    assert_eq!(prompt, late);
}
