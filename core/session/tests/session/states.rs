use std::fs;
use std::path::Path;
use std::sync::Arc;

use everett_cart::Cart;
use everett_console::{Console, Input, Mouse, SavedState};
use everett_session::{FrameHash, Hashes, History, Motion, OtherBuild, Replay, Session, Start, state_file};
use everett_video::{Picture, SoftwareRenderer};

use crate::{cart, frame, tick};

fn frozen(file: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/frozen/v1").join(file)).unwrap()
}

fn frozen_state(file: &str) -> Vec<u8> {
    let file = frozen(file);
    state_file::read(&file[..], file.len() as u64).unwrap()
}

fn open_frozen(cart: &str) -> Session {
    Session::new(Arc::new(Cart::from_bytes(&frozen(cart)).unwrap()), Start::Replay(Replay::default())).unwrap()
}

fn state_of(console: &Console) -> Vec<u8> {
    let mut state = vec![0; console.state_size()];
    console.save_state(&mut state).unwrap();
    state
}

fn play_frame(session: &mut Session) -> FrameHash {
    let (before, mut picture) = (frame(session), Picture::new());
    while frame(session) == before {
        tick(session, Input::default(), Motion::Normal);
    }
    SoftwareRenderer::new().render(&session.console().frame(), &mut picture);
    FrameHash::new(&picture, session.console().frame_samples())
}

#[test]
fn the_states_of_the_first_release_load_at_once_whatever_their_journals_hold() {
    for name in ["clicker-full-journal", "tangle-mid-frame", "invaders-level-menu"] {
        let mut session = open_frozen(&format!("states/{}.cart", name.split('-').next().unwrap()));
        let hashes: Hashes = String::from_utf8(frozen(&format!("states/{name}.hashes"))).unwrap().parse().unwrap();
        session.load_state(&frozen_state(&format!("states/{name}.state")), OtherBuild::Refuse).unwrap();
        assert_eq!(frame(&session), hashes.first, "{name}");
        assert_eq!(Vec::from_iter((0..60).map(|_| play_frame(&mut session))), hashes.frames, "{name}");
    }
}

#[test]
fn a_state_from_before_the_first_release_is_reached_by_its_input() {
    let mut session = open_frozen("game.cart");
    session.load_state(&frozen_state("game.state"), OtherBuild::Refuse).unwrap();
    tick(&mut session, Input::default(), Motion::Normal);
    let resaved = frozen_state("resaved.state");
    let resaved = SavedState::parse(&resaved).unwrap();
    assert_eq!((frame(&session), session.console().save_ram()), (resaved.frame_count(), resaved.save_ram()));
}

#[test]
fn a_play_whose_journal_is_incomplete_is_never_replayed() {
    let (mut session, state) = (open_frozen("states/clicker.cart"), frozen_state("states/clicker-full-journal.state"));
    session.load_state(&state, OtherBuild::Refuse).unwrap();
    let (first, loaded) = (frame(&session), state_of(session.console()));
    let played = Vec::from_iter((0..30).map(|_| play_frame(&mut session)));
    (0..40).for_each(|_| _ = tick(&mut session, Input::default(), Motion::Rewind));
    assert!(state_of(session.console()) == loaded);
    assert!(session.status().unwrap().contains("stops at the loaded state"));
    assert_eq!(play_frame(&mut session), played[0]);

    assert!(session.whole_recording().is_err());
    assert_eq!(session.recent_recording(480).open().unwrap().console.frame_count(), first);
    assert!(session.reload(cart("return 1")).unwrap_err().to_string().contains("waits for a restart"));
    assert_eq!(play_frame(&mut session), played[1]);
    let refusal = session.load_state(&state, OtherBuild::Replay).unwrap_err();
    assert!(refusal.to_string().contains("another build of the game"), "{refusal}");
    session.restart().unwrap();
    assert_eq!(session.console().metadata().title, "Test");
}

#[test]
fn a_rewind_goes_on_past_a_loaded_state_through_the_frames_that_led_to_it() {
    let game = cart("local x = 0 while true do x = x + os.read1('controller').dx gfx.clear(x) os.write() end");
    let mut session = Session::new(game.clone(), Start::Replay(Replay::default())).unwrap();
    let mut states = Vec::new();
    for number in 0..20 {
        tick(&mut session, Input { pads: [(number % 3 / 2) << 7; 4], ..Input::default() }, Motion::Normal);
        states.push(xxhash_rust::xxh3::xxh3_64(&state_of(session.console())));
    }
    let mut session = Session::new(game, Start::State(session.save_state().unwrap())).unwrap();
    tick(&mut session, Input::default(), Motion::Normal);
    for place in [18, 16, 14] {
        tick(&mut session, Input::default(), Motion::Rewind);
        assert_eq!(xxhash_rust::xxh3::xxh3_64(&state_of(session.console())), states[place - 1]);
    }
}

#[test]
fn a_rewind_stops_at_a_loaded_state_whose_input_leads_elsewhere() {
    let game = cart("while true do gfx.clear(mem.peek(mem.SAVE_RAM)) os.write() end");
    let mut session = Session::new(game.clone(), Start::Replay(Replay::with_save(&[1]))).unwrap();
    (0..20).for_each(|_| _ = tick(&mut session, Input::default(), Motion::Normal));
    // No release can be made to play differently here, so the state's record of its power-on is changed instead.
    let mut state = session.save_state().unwrap();
    state[36_952] = 2;
    let journal_end = 69_720 + u32::from_le_bytes(state[24..28].try_into().unwrap()) as usize;
    let checksum = xxhash_rust::xxh3::xxh3_64(&state[16..journal_end]);
    state[8..16].copy_from_slice(&checksum.to_le_bytes());

    let mut session = Session::new(game, Start::State(state)).unwrap();
    (0..5).for_each(|_| _ = tick(&mut session, Input::default(), Motion::Rewind));
    assert_eq!((frame(&session), session.console().cart_frame().background), (20, 1));
}

#[test]
fn a_state_of_another_build_is_replayed_only_on_request() {
    let mut session = Session::new(cart("while true do os.write() end"), Start::Replay(Replay::default())).unwrap();
    (0..5).for_each(|_| _ = tick(&mut session, Input::default(), Motion::Normal));
    let state = session.save_state().unwrap();
    let mut edited = Session::new(cart("while true do os.wait(1) end"), Start::Replay(Replay::default())).unwrap();
    assert!(edited.load_state(&state, OtherBuild::Refuse).unwrap_err().to_string().contains("another build"));
    edited.load_state(&state, OtherBuild::Replay).unwrap();
    tick(&mut edited, Input::default(), Motion::Normal);
    assert_eq!(frame(&edited), 5);
}

#[test]
fn a_state_of_the_first_release_loads_at_once_with_its_source_folder_built_today() {
    let released = Cart::from_bytes(&frozen("states/clicker.cart")).unwrap();
    let mut built = released.clone();
    everett_library::link(&mut built);
    assert_ne!(built.identity(), released.identity());
    let hashes: Hashes = String::from_utf8(frozen("states/clicker-full-journal.hashes")).unwrap().parse().unwrap();
    let mut session = Session::new(Arc::new(built), Start::Replay(Replay::default())).unwrap();
    session.load_state(&frozen_state("states/clicker-full-journal.state"), OtherBuild::Refuse).unwrap();
    assert_eq!((frame(&session), play_frame(&mut session)), (hashes.first, hashes.frames[0]));
}

#[test]
fn a_state_file_carries_all_the_input_of_a_play_that_has_filled_its_journal() {
    // A mouse that leaps about, with all four pads hammered, fills the journal in minutes.
    const FRAMES: u64 = 15_000;
    let clicker = |worth: u32| {
        let main = format!(
            "for _ = 1, 1e9 do if os.read1('mouse').left then n = (n or 0) + {worth} end gfx.clear(n or 0) os.write() end"
        );
        let mut cart = everett_library::cart("Test", main);
        cart.metadata.mouse = true;
        Arc::new(cart)
    };
    let coins = |session: &Session| u64::from(session.console().cart_frame().background);
    let mut session = Session::new(clicker(1), Start::Replay(Replay::default())).unwrap();
    for odd in (0..FRAMES).map(|number| (number % 2) as u8) {
        let mouse = Mouse { x: 400 * i16::from(odd), y: 200 * i16::from(odd), buttons: odd };
        tick(&mut session, Input { pads: [0xFFF * u16::from(odd); 4], mouse, ..Input::NONE }, Motion::Normal);
    }
    let state = session.save_state().unwrap();
    assert!(!SavedState::parse(&state).unwrap().journal().unwrap().is_complete);
    assert!(!History::of(&state[..state.len() - 1]).unwrap().is_complete);
    Console::new(&clicker(1)).unwrap().load_state(&state).unwrap();

    let mut session = Session::new(clicker(1), Start::State(state.clone())).unwrap();
    (0..31).for_each(|_| _ = tick(&mut session, Input::default(), Motion::Rewind));
    assert_eq!((frame(&session), coins(&session)), (FRAMES - 60, FRAMES / 2 - 30));
    assert_eq!(session.whole_recording().unwrap().replay.frames(), Some(FRAMES - 60));
    session.reload(clicker(2)).unwrap();
    tick(&mut session, Input::default(), Motion::Normal);
    assert_eq!(coins(&session), FRAMES - 60);
    session.load_state(&state, OtherBuild::Replay).unwrap();
    tick(&mut session, Input::default(), Motion::Normal);
    assert_eq!(coins(&session), FRAMES);
}

#[test]
fn rewinding_to_before_the_first_checkpoint_gives_the_state_that_was_played() {
    let main = "for frame = 1, 99 do save.write((save.read() or 0) + math.random(9)) mem.poke(frame, 1) os.write() end";
    let mut session = Session::new(cart(main), Start::Replay("seed 5".parse().unwrap())).unwrap();
    let states = [(); 9].map(|()| {
        play_frame(&mut session);
        state_of(session.console())
    });
    tick(&mut session, Input::default(), Motion::Rewind);
    assert!(frame(&session) == 7 && state_of(session.console()) == states[6]);
}

#[test]
fn the_state_of_a_small_game_with_a_large_ram_is_small() {
    let mut game = everett_library::cart("Test", "for frame = 1, 99 do gfx.clear(frame) os.write() end");
    game.metadata.ram_mib = 256;
    let mut session = Session::new(Arc::new(game), Start::Replay(Replay::default())).unwrap();
    play_frame(&mut session);
    let (state, next) = (session.save_state().unwrap(), play_frame(&mut session));
    session.load_state(&state, OtherBuild::Refuse).unwrap();
    assert!(state.len() < 1 << 20 && play_frame(&mut session) == next);
}
