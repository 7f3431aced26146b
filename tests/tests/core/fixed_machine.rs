//! The compiler's output, the heap's objects and the natives' frames are as release 0.1.0 left them.
//!
//! Players' states depend on all three. If a test here fails, undo the change: `docs/internals/architecture.md` says
//! how to get the same end without it. `frozen.rs` plays the same states on, which holds each frame to its meaning.

use std::fs;

use everett_cart::Cart;
use everett_console::{Console, Input, SavedState};
use everett_lua::bytecode::Op;
use everett_lua::compile::compile;
use everett_storage::state_file;
use everett_tests::in_repository;

/// Each cart with one of its states.
const CARTS: [(&str, &str); 4] = [
    ("game.cart", "resaved.state"),
    ("states/invaders.cart", "states/invaders-level-menu.state"),
    ("states/natives.cart", "states/natives-blocked.state"),
    ("states/tangle.cart", "states/tangle-mid-frame.state"),
];

fn open((cart, state): (&str, &str)) -> (Cart, Vec<u8>) {
    let folder = in_repository("tests/frozen/v1");
    (Cart::from_bytes(&fs::read(folder.join(cart)).unwrap()).unwrap(), state_file::read(&folder.join(state)).unwrap())
}

fn state_of(console: &Console) -> Vec<u8> {
    let mut state = vec![0; console.state_size()];
    console.save_state(&mut state).unwrap();
    state
}

/// A state's header has the hash of its cart's whole ROM here.
const PROGRAM_ID: std::ops::Range<usize> = 56..64;
const HEADER_BYTES: usize = 88;

#[test]
fn the_frozen_carts_compile_to_the_same_words() {
    for files in CARTS {
        let (cart, state) = open(files);
        let fresh = state_of(&Console::new(&cart).unwrap());
        assert_eq!(fresh[PROGRAM_ID], state[PROGRAM_ID], "the ROM of {} has changed", files.0);
    }
}

#[test]
fn the_frozen_carts_use_every_instruction() {
    let mut unused: Vec<Op> = (0..=u8::MAX).filter_map(Op::from_byte).collect();
    for (cart, _) in CARTS.map(open) {
        let library = cart.library.files.iter().map(|(_, source)| source.as_bytes());
        for source in cart.sources.values().map(Vec::as_slice).chain(library) {
            let used = compile(source).unwrap().ops();
            unused.retain(|op| !used.contains(op));
        }
    }
    // These are made as the code is laid out in the ROM, of pairs of the others.
    assert_eq!(unused, [Op::MoveMove, Op::UpvalueMove, Op::UpvalueUpvalue]);
}

/// The state has every kind of object, and a process stopped inside every native that can wait.
#[test]
fn playing_from_power_on_writes_the_same_heap() {
    let (cart, state) = open(CARTS[2]);
    let mut console = Console::new(&cart).unwrap();
    while console.frame_count() < SavedState::parse(&state).unwrap().frame_count() {
        assert!(console.tick(Input::default()));
    }
    let (mut ours, used) = (state_of(&console), console.statistics());
    // A state also has the steps that its last tick left over, and prices may change from release to release.
    let left_over = (used.steps_per_tick - used.steps).to_le_bytes();
    let meter = ours.windows(8).position(|word| word == left_over).unwrap();
    ours[meter..meter + 8].copy_from_slice(&state[meter..meter + 8]);
    let difference = (HEADER_BYTES..state.len()).find(|&offset| ours.get(offset) != state.get(offset));
    assert_eq!((difference, ours.len()), (None, state.len()), "the states differ, first at this offset");
}
