//! The journal, and rebuilding a state of another layout from it.

use everett_console::limits::JOURNAL_BYTES;
use everett_console::{Event, Input, Loaded, Mouse, Notice, SavedState, StateError, Status, Tuning};

use crate::player::{Player, cart, holding, steps_per_tick};
use crate::raw_state as raw;
use crate::rollback::{busy_cart, tick_at_random};

const FOR_EVER: &str = "os.wait(math.maxinteger)";

fn played(tuning: Tuning, ticks: usize) -> Player {
    let mut player = Player::with(&busy_cart(), tuning);
    player.console.save_ram_mut()[1000] = 77;
    let mut random = fastrand::Rng::with_seed(3);
    (0..ticks).for_each(|_| _ = tick_at_random(&mut player, &mut random));
    player
}

/// Loads a state of another layout, and ticks until there is a notice.
fn rebuild(player: &mut Player, state: &[u8]) -> Notice {
    assert_eq!(player.console.load_state(state), Ok(Loaded::Rebuilding));
    while player.console.rebuild_progress().is_some() {
        assert_eq!(player.console.take_notice(), None);
        assert!(!player.tick(Input::default()));
    }
    player.console.take_notice().unwrap()
}

#[test]
fn the_frozen_parts_have_the_documented_bytes() {
    let mut cart = cart(FOR_EVER);
    cart.metadata.mouse = true;
    let mut player = Player::with(&cart, Tuning::default());
    player.console.save_ram_mut()[0] = 0xAB;
    player.play(&["", "", "start a"]).play(&["start a"; 300]);
    let last = Input { pads: [0, 1, 0, 0], mouse: Mouse { x: 100, y: 2, buttons: 2 } };
    player.console.work_ram_mut()[4095] = 7;
    player.console.save_ram_mut()[0] = 8;
    let state = player.frame(last).state();

    let presses = [0x23, 0x08];
    let releases = [0xFD, 0x1D, 0xD3, 0x08];
    let others = [0x1C, 0x00, 0x4C, 0x01, 0x0E, 0xE4, 0x00, 0x02, 0x0F, 0xFF, 0x1F, 0x02, 7, 8];
    assert_eq!(state[raw::journal(&state)], [&presses[..], &releases, &others].concat());
    assert!(state.starts_with(b"EVERETTS"));
    let fields = [raw::VERSION, raw::SIZE, raw::CART, raw::FRAMES, raw::JOURNAL_FRAMES];
    assert_eq!(fields.map(|field| raw::get(&state, field)), [1, state.len() as u64, cart.identity(), 304, 304]);
    assert_eq!([raw::WORK_RAM + 4095, raw::SAVE_RAM, raw::POWER_ON_SAVE].map(|at| state[at]), [7, 8, 0xAB]);
    let mut shown = [&[0; 4], cart.palettes.as_flattened().as_flattened()].concat();
    shown.resize(4 + (64 << 10), 0);
    assert_eq!(raw::get(&state, raw::PICTURE_HASH), xxhash_rust::xxh3::xxh3_64(&shown));

    let journal = SavedState::parse(&state).unwrap().journal().unwrap();
    let write = Event::Write { address: 4095, bytes: vec![7, 8] };
    assert_eq!(journal.events, [(2, Event::Input(holding("start a"))), (303, Event::Input(last)), (303, write)]);
    assert_eq!((journal.frames, journal.is_complete, journal.power_on_save[0]), (304, true, 0xAB));
}

#[test]
fn a_state_of_another_layout_is_rebuilt_to_the_byte_cheats_and_all() {
    for ticks in [0, 1, 13, 90] {
        let mut original = played(Tuning::default(), ticks);
        // No frame has taken this cheat in yet.
        original.console.work_ram_mut()[2] ^= 1;
        let mut player = played(Tuning::default(), 5);
        let address = player.console.work_ram_mut().as_ptr();
        player.output.clear();
        assert_eq!(rebuild(&mut player, &raw::of_another_layout(original.state())), Notice::Rebuilt);
        assert!(player.state() == original.state(), "after {ticks} ticks");
        assert_eq!((player.picture(), player.output.as_str()), (original.picture(), ""));
        assert_eq!(player.console.work_ram_mut().as_ptr(), address);
    }
}

#[test]
fn a_state_from_mid_frame_is_rebuilt_where_ticks_end_elsewhere() {
    let mut original = played(steps_per_tick(5_000), 150);
    assert!((0..20).any(|_| !original.idle(1).tick(holding("a up"))));
    let mut player = played(Tuning::default(), 0);
    assert_eq!(rebuild(&mut player, &original.state()), Notice::Rebuilt);
    for _ in 0..20 {
        assert_eq!(player.idle(1).picture(), original.idle(1).picture());
    }
}

#[test]
fn a_state_from_the_error_screen_is_rebuilt_and_fails_again() {
    let main = "repeat os.write() until os.read1('controller').x\nerror('crash')";
    let mut original = Player::new(main);
    original.idle(5).tick(holding("x"));
    let mut player = Player::new(main);
    assert_eq!(rebuild(&mut player, &raw::of_another_layout(original.state())), Notice::Rebuilt);
    assert_eq!((player.report(), player.console.frame_count()), (original.report(), 5));
}

/// A game, and a state that takes it many ticks to rebuild.
fn slow_rebuild() -> (Player, Vec<u8>) {
    (played(steps_per_tick(50_000), 3), played(Tuning::default(), 60).state())
}

#[test]
fn a_rebuild_shows_its_progress_and_b_cancels_it() {
    let (mut player, state) = slow_rebuild();
    let (before, picture) = (player.state(), player.picture());
    player.console.load_state(&state).unwrap();
    let mut last = (0, player.picture());
    assert_ne!(last.1, picture);
    // B is still down from the frontend's menu at first.
    for buttons in ["b", "b", ""] {
        player.tick(holding(buttons));
        let progress = player.console.rebuild_progress().unwrap();
        assert!(progress.total == 60 && progress.done > last.0 && player.picture() != last.1);
        last = (progress.done, player.picture());
    }
    player.tick(holding("b"));
    assert_eq!((player.console.take_notice(), player.console.rebuild_progress()), (Some(Notice::Cancelled), None));
    assert!(player.state() == before && player.picture() == picture);
    assert_eq!(player.console.take_notice(), None);
}

#[test]
fn a_rebuild_gives_way_to_a_load_a_reset_or_the_front_end() {
    let (mut player, state) = slow_rebuild();
    let earlier = player.state();
    let ways: [&dyn Fn(&mut Player); 2] =
        [&|player| assert_eq!(player.console.load_state(&earlier), Ok(Loaded::Restored)), &|player| {
            player.console.reset()
        }];
    for give_up in ways {
        player.console.load_state(&state).unwrap();
        player.tick(Input::default());
        give_up(&mut player);
        assert!(player.console.rebuild_progress().is_none() && player.console.frame_count() <= 3);
    }
}

#[test]
fn run_ahead_does_not_undo_a_rebuild() {
    // It may finish in a tick that is kept or in one that is rolled back.
    for head_start in 0..2 {
        let (mut player, state) = slow_rebuild();
        player.console.load_state(&state).unwrap();
        (0..head_start).for_each(|_| _ = player.tick(Input::default()));
        while player.console.take_notice().is_none() {
            player.tick(Input::default());
            let saved = player.state();
            player.tick(Input::default());
            player.console.load_state(&saved).unwrap();
        }
        assert_eq!(player.console.frame_count(), 60);
    }
}

#[test]
fn a_replay_that_goes_differently_leaves_the_game_untouched() {
    let mut state = raw::of_another_layout(played(Tuning::default(), 20).state());
    state[raw::POWER_ON_SAVE + 1000] ^= 1;
    raw::reseal(&mut state);
    let mut crashing = state.clone();
    crashing[raw::POWER_ON_SAVE] = b'?';
    raw::reseal(&mut crashing);

    let mut player = played(Tuning::default(), 3);
    let before = player.state();
    for state in [state, crashing] {
        assert_eq!(rebuild(&mut player, &state), Notice::Failed(StateError::Diverged));
        assert!(player.state() == before);
    }
}

#[test]
fn a_full_journal_stops_rebuilds_and_nothing_else() {
    let mut player = Player::new(FOR_EVER);
    let room = |player: &Player| JOURNAL_BYTES - raw::journal(&player.state()).len();
    player.idle(1);
    while room(&player) > 20 {
        let len = (room(&player) - 10).min(32 << 10);
        player.console.save_ram_mut()[..len].iter_mut().for_each(|byte| *byte ^= 1);
        player.idle(1);
    }
    let toggle = |player: &mut Player| _ = player.frame(holding(["a", ""][room(player) % 2]));
    while room(&player) > 0 {
        toggle(&mut player);
    }
    let (full, recorded) = (player.state(), player.console.frame_count());
    toggle(&mut player);
    let overflowed = player.idle(1).state();

    assert_eq!(rebuild(&mut player, &raw::of_another_layout(full)), Notice::Rebuilt);
    let refusal = player.console.load_state(&raw::of_another_layout(overflowed.clone()));
    assert_eq!(refusal, Err(StateError::JournalFull { recorded, frames: recorded + 2 }));
    assert_eq!(player.console.load_state(&overflowed), Ok(Loaded::Restored));
    assert_eq!(player.idle(1).console.status(), &Status::Running);

    player.console.reset();
    assert!(SavedState::parse(&player.idle(1).state()).unwrap().journal().unwrap().is_complete);
}

#[test]
fn the_journal_holds_ten_hours_of_two_players_who_each_change_six_buttons_a_second() {
    const FRAMES: u64 = 10 * 60 * 60 * 60;
    let mut player = Player::new(FOR_EVER);
    let (mut random, mut input) = (fastrand::Rng::with_seed(5), Input::default());
    for _ in 0..FRAMES {
        for pad in &mut input.pads[..2] {
            *pad ^= u16::from(random.u8(..10) == 0) << random.u8(..12);
        }
        player.console.tick(input);
    }
    let journal = SavedState::parse(&player.state()).unwrap().journal().unwrap();
    assert_eq!((journal.frames, &journal.events.last().unwrap().1), (FRAMES, &Event::Input(input)));
}
