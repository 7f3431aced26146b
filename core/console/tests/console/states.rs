//! The size of states, and those that are damaged, foreign or crafted.

use std::panic::{AssertUnwindSafe, catch_unwind};

use everett_cart::Cart;
use everett_console::{Console, Input, SavedState, StateError, Status, Tuning};

use crate::player::{Player, cart, holding, steps_per_tick};
use crate::raw_state as raw;
use crate::rollback::{busy_cart, devices_cart, tick_at_random};

#[test]
fn a_state_is_at_most_one_and_a_half_times_the_ram_plus_a_mebibyte() {
    for ram_mib in [2, 16, 256] {
        let mut cart = cart("");
        cart.metadata.ram_mib = ram_mib;
        assert!(Console::new(&cart).unwrap().state_size() <= (ram_mib as usize * 3 / 2 + 1) << 20);
    }
}

#[test]
fn a_full_heap_its_garbage_and_two_full_frames_fit_a_state() {
    let main = "local ballast = ('x'):rep(2040000)
        while #ballast > 0 do
          for i = 1, 16384 do gfx.draw('dot', i, 0) end
          for _ = 1, 50000 do local _ = {} end
          os.write()
        end";
    let mut player = Player::with(&cart(main), steps_per_tick(150_000));
    let mut fullest = 0;
    while player.console.frame_count() < 3 {
        player.tick(Input::default());
        assert_eq!(player.console.status(), &Status::Running);
        let state = player.state();
        fullest = raw::body(&state).end.max(fullest);
        assert_eq!(player.console.load_state(&state), Ok(()));
    }
    assert!(player.console.state_size() - fullest < 64 << 10);
}

#[test]
fn a_console_whose_ram_has_run_out_can_be_saved() {
    let main = "local t = {} while true do t = { t, ('x'):rep(#t * 99999) .. tostring(t) } end";
    let [mut player, mut other] = [main; 2].map(Player::new);
    let report = player.report();
    other.console.load_state(&player.state()).unwrap();
    assert_eq!((other.console.status(), other.picture()), (&Status::Failed(report), player.picture()));
}

#[test]
fn a_buffer_may_be_longer_than_a_state_but_not_shorter() {
    let mut player = Player::new("os.wait(9)");
    let size = player.idle(1).console.state_size();
    let mut buffer = vec![1; size + 1];
    let no_room = StateError::NoRoom { expected: size, actual: size - 1 };
    assert_eq!(player.console.save_state(&mut buffer[..size - 1]), Err(no_room));
    player.console.save_state(&mut buffer).unwrap();
    assert!(buffer == [player.state(), vec![0]].concat());
    // One byte in, nothing is aligned.
    buffer.rotate_right(1);
    assert_eq!(player.console.load_state(&buffer[1..]), Ok(()));
}

#[test]
fn a_reset_is_a_cold_boot_with_the_same_save() {
    let [mut used, mut cold] = [0; 2].map(|_| Player::with(&busy_cart(), Tuning::default()));
    used.play(&["a"; 30]).console.work_ram_mut()[0] = 9;
    used.console.reset();
    cold.console.save_ram_mut().copy_from_slice(used.console.save_ram());
    assert!(cold.console.save_ram().starts_with(b"EVS"));
    for _ in 0..15 {
        assert!(used.state() == cold.state());
        assert_eq!(used.play(&["a"]).picture(), cold.play(&["a"]).picture());
    }
}

#[test]
fn a_damaged_or_foreign_state_is_refused_and_the_game_goes_on_untouched() {
    let mut player = Player::with(&busy_cart(), Tuning::default());
    let good = player.play(&["a", "b", ""]).state();
    let now = player.idle(2).state();
    let mut refusal = |state: &[u8]| {
        let error = player.console.load_state(state).unwrap_err();
        assert!(player.state() == now);
        error
    };

    assert_eq!(refusal(b""), StateError::NotAState);
    assert_eq!(refusal(&vec![0; good.len()]), StateError::NotAState);
    assert_eq!(refusal(&Player::new("os.wait(9)").idle(1).state()), StateError::OtherCart);
    for actual in [100, raw::body(&good).start + 1, good.len() - 1] {
        assert_eq!(refusal(&good[..actual]), StateError::Truncated { expected: good.len(), actual });
    }
    let mut newer = good.clone();
    raw::set(&mut newer, raw::VERSION, 2);
    assert_eq!(refusal(&newer), StateError::NewerVersion(2));
    let mut miscompiled = good.clone();
    raw::set(&mut miscompiled, raw::PROGRAM, 1);
    raw::reseal(&mut miscompiled);
    assert_eq!(refusal(&miscompiled), StateError::OtherProgram);

    let (journal, body) = (raw::journal(&good), raw::body(&good));
    let edges = [journal.start, journal.end, body.start, body.end, good.len() - 1].map(|edge| [edge - 1, edge]);
    for at in (0..=raw::WORK_RAM).chain(edges.into_iter().flatten()).chain([raw::SAVE_RAM, raw::POWER_ON_SAVE]) {
        let mut damaged = good.clone();
        damaged[at] ^= 0x10;
        refusal(&damaged);
    }
}

#[test]
fn save_ram_can_be_read_from_any_state_whose_start_is_whole() {
    let mut player = Player::new("save.write('precious') os.wait(9)");
    let mut state = player.frame(holding("a")).state();
    state.truncate(raw::journal(&state).end);
    let state = SavedState::parse(&state).unwrap();
    assert_eq!((state.save_ram(), state.frame_count()), (player.console.save_ram(), 1));
    assert!(state.save_ram().starts_with(b"EVS\x01\x05\x08precious"));
}

/// Changes a few words, mostly among those in use: the palettes and the RAM are nearly all zeros.
fn mutate(state: &mut [u8], random: &mut fastrand::Rng) {
    let (journal, body) = (raw::journal(state), raw::body(state));
    let word_at = |at: usize| at & !7..(at & !7) + 8;
    let word_in_use = |state: &[u8], random: &mut fastrand::Rng| {
        let mut words = std::iter::repeat_with(|| word_at(random.usize(body.clone())));
        words.find(|word| raw::get(state, word.clone()) != 0).unwrap()
    };
    for _ in 0..random.u8(1..20) {
        let word = match random.u8(..60) {
            0 => word_at(random.usize(raw::VERSION.start..raw::WORK_RAM)),
            1 => word_at(random.usize(journal.clone())),
            2..8 => word_at(body.start + random.usize(..256)),
            _ => word_in_use(state, random),
        };
        let (old, other) = (raw::get(state, word.clone()), raw::get(state, word_in_use(state, random)));
        let new = match random.u8(..6) {
            0 => old ^ 1 << random.u8(..64),
            1 => old.wrapping_add_signed(random.i64(-4..5) << [0, 32][random.usize(..2)]),
            2 => old & !0xFFFF_FFFF | other & 0xFFFF_FFFF,
            3 => old | [0xFFFF_FFFF, 0xFFFF_FFFF << 32, u64::MAX][random.usize(..3)],
            4 => random.u64(..),
            _ => other,
        };
        raw::set(state, word, new);
    }
    raw::reseal(state);
}

#[test]
fn a_crafted_state_reaches_the_error_screen_at_worst() {
    try_crafted_states(&busy_cart(), steps_per_tick(20_000), 600);
}

#[test]
fn so_does_one_with_crafted_art_maps_and_sound() {
    try_crafted_states(&devices_cart(), steps_per_tick(400_000), 200);
}

/// For a longer search, set `EVERETT_MUTATIONS` to the number of states to try.
fn try_crafted_states(cart: &Cart, tuning: Tuning, count: u64) {
    let count = std::env::var("EVERETT_MUTATIONS").map_or(count, |count| count.parse().unwrap());
    let mut player = Player::with(cart, tuning);
    let mut random = fastrand::Rng::with_seed(0);
    let originals = [0; 12].map(|_| {
        (0..4).for_each(|_| _ = tick_at_random(&mut player, &mut random));
        player.state()
    });
    let after = player.idle(3).state();

    let (mut survived, mut panics) = (0, Vec::new());
    let mut state = after.clone();
    for seed in 0..count {
        let mut random = fastrand::Rng::with_seed(seed);
        state.copy_from_slice(&originals[random.usize(..originals.len())]);
        mutate(&mut state, &mut random);
        let trial = catch_unwind(AssertUnwindSafe(|| {
            if player.console.load_state(&state).is_ok() {
                (0..8).for_each(|_| _ = tick_at_random(&mut player, &mut random));
                player.picture();
                player.console.statistics().to_string();
                player.console.save_state(&mut state).unwrap();
                survived += u64::from(player.console.status() == &Status::Running);
            }
        }));
        panics.extend(trial.err().map(|_| seed));
    }
    assert!(panics.is_empty(), "these seeds panic: {panics:?}");
    assert!(survived > count / 20 && survived < count, "{survived} of {count} ran on");

    player.console.load_state(originals.last().unwrap()).unwrap();
    assert!(player.idle(3).state() == after, "a crafted state has left its mark");
}

#[test]
fn a_compact_state_loads_as_a_padded_one_does_and_does_not_grow_with_the_ram() {
    let sizes = [2, 32].map(|ram_mib| {
        let mut cart = crate::player::cart("for x = 1, 9 do gfx.draw('dot', x, 9) os.write() end");
        cart.metadata.ram_mib = ram_mib;
        let mut player = Player::with(&cart, Default::default());
        let (compact, padded) = (player.play(&["a", "b"]).console.compact_state(), player.state());
        player.idle(2).console.load_state(&compact).unwrap();
        assert!(player.state() == padded);
        assert!(player.console.load_state(&compact[..compact.len() - 1]).is_err());
        compact.len()
    });
    assert!(sizes[0] == sizes[1] && sizes[0] < 1 << 20, "{sizes:?}");
}
