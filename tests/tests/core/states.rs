//! Save states.

use everett_tests::carts;
use everett_tests::frontend::{Frontend, RENDERERS};
use libretro_rs::sys::*;

use crate::assert_told;

const RIGHT: u16 = 1 << RETRO_DEVICE_ID_JOYPAD_RIGHT;

#[test]
fn a_state_loaded_before_the_first_run_of_a_fresh_core_plays_on() {
    for (cart, gl) in [carts::probe(), carts::tennis()].iter().flat_map(|cart| RENDERERS.map(|gl| (cart, gl))) {
        let first = Frontend::playing(cart, gl);
        first.run_for(5);
        let fresh = Frontend::playing(cart, gl);
        assert!(fresh.unserialize(&first.state()));
        assert!(fresh.run_for(3) == first.run_for(3));
    }
}

#[test]
fn a_state_saved_in_mid_note_gives_the_same_pictures_and_samples_again() {
    let frontend = Frontend::playing(&carts::probe(), None);
    frontend.run_for(23);
    let state = frontend.state();
    let (ticks, end) = (frontend.run_for(30), frontend.state());
    assert_ne!(ticks[0].picture, ticks[1].picture);
    assert!(ticks[0].samples.iter().any(|&[left, _]| left.abs() > 500), "the note is not sounding");
    assert!(frontend.unserialize(&state));
    assert!(frontend.run_for(30) == ticks);
    assert!(frontend.state() == end);
}

#[test]
fn a_state_has_one_size_and_needs_all_of_it() {
    let frontend = Frontend::playing(&carts::each_frame("_G[os.frame()] = ('x'):rep(9999) .. os.frame()"), None);
    let size = frontend.state_size();
    assert!(size <= 4 << 20);
    frontend.run_for(20);
    assert_eq!(frontend.state_size(), size);
    assert!(!frontend.serialize(&mut vec![0; size - 1]));
    let mut roomy = vec![0; size + 1];
    assert!(frontend.serialize(&mut roomy) && frontend.unserialize(&roomy));
}

#[test]
fn rolling_back_wrong_input_before_every_frame_leaves_no_trace() {
    let [straight, rolled] = [(); 2].map(|()| Frontend::playing(&carts::probe(), None));
    for _ in 0..25 {
        let state = rolled.state();
        rolled.host().hold(0, RIGHT);
        rolled.run_hidden();
        rolled.host().hold(0, 0);
        assert!(rolled.unserialize(&state));
        assert!(rolled.run() == straight.run());
    }
    assert!(rolled.state() == straight.state());
}

#[test]
fn a_bad_state_is_refused_with_the_reason_and_the_game_goes_on_untouched() {
    let frontend = Frontend::playing(&carts::probe(), None);
    frontend.run();
    let old = frontend.state();
    let mut damaged = old.clone();
    damaged[200] ^= 1;
    let foreign = Frontend::playing(&everett_library::cart("Other", ""), None).state();
    frontend.run();
    let before = frontend.state();
    for (state, reason) in [
        (&damaged[..], "is damaged"),
        (&old[..1000], "is truncated"),
        (&foreign, "another cart"),
        (&[7; 1000], "not an Everett state"),
    ] {
        assert!(!frontend.unserialize(state));
        assert_told(&frontend, reason);
        assert!(frontend.state() == before);
    }
}

#[test]
fn a_state_for_run_ahead_leaves_the_padding_unwritten() {
    const RUN_AHEAD: i32 = 1;
    let frontend = Frontend::playing(&carts::probe(), None);
    frontend.run_for(5);
    frontend.host().state_context = Some(RUN_AHEAD);
    let mut state = vec![0xAA; frontend.state_size()];
    assert!(frontend.serialize(&mut state) && state.ends_with(&[0xAA; 1 << 16]));
    let ticks = frontend.run_for(3);
    assert!(frontend.unserialize(&state) && frontend.run_for(3) == ticks);
}
