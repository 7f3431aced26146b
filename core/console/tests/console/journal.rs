//! The journal.

use everett_console::limits::JOURNAL_BYTES;
use everett_console::{Event, Input, Mouse, SavedState, Status, Tuning};

use crate::player::{Player, cart, holding};
use crate::raw_state as raw;

const FOR_EVER: &str = "os.wait(math.maxinteger)";

#[test]
fn the_frozen_parts_have_the_documented_bytes() {
    let mut cart = cart(FOR_EVER);
    cart.metadata.mouse = true;
    let mut player = Player::with(&cart, Tuning::default());
    player.console.save_ram_mut()[0] = 0xAB;
    player.play(&["", "", "start a"]).play(&["start a"; 300]);
    let last = Input { pads: [0, 1, 0, 0], mouse: Mouse { x: 100, y: 2, buttons: 2 }, ..Input::NONE };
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

    let journal = SavedState::parse(&state).unwrap().journal().unwrap();
    let write = Event::Write { address: 4095, bytes: vec![7, 8] };
    assert_eq!(journal.events, [(2, Event::Input(holding("start a"))), (303, Event::Input(last)), (303, write)]);
    assert_eq!((journal.frames, journal.is_complete, journal.power_on_save[0]), (304, true, 0xAB));
}

#[test]
fn a_full_journal_says_so_and_its_state_still_loads() {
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

    let journals = [&full, &overflowed].map(|state| SavedState::parse(state).unwrap().journal().unwrap());
    assert_eq!(journals.map(|journal| (journal.frames, journal.is_complete)), [(recorded, true), (recorded, false)]);
    assert_eq!(player.console.load_state(&overflowed), Ok(()));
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
