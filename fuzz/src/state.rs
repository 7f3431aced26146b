//! Save states that were changed and then given valid checksums. Offsets are those of docs/internals/save-states.md.

use std::cell::RefCell;

use everett_console::{Console, Input, Status, Tuning};
use xxhash_rust::xxh3::xxh3_64;

/// The words at the start of a body that are registers. RAM and palettes follow, in which any bytes are valid.
const REGISTER_WORDS: usize = 40;
const ANY_BYTES: usize = 36_864 + 2 * 65_536;
const FROZEN_BEFORE_JOURNAL: usize = 88 + 36_864 + 32_768;

thread_local! {
    static CONSOLE: RefCell<(Console, Vec<Vec<u8>>)> = {
        let tuning = Tuning { steps_per_tick: 20_000, ..Tuning::default() };
        let mut cart = everett_library::cart("Busy", include_str!("busy.lua"));
        cart.metadata.ram_mib = 2;
        let mut console = Console::with_tuning(&cart, tuning).expect("the cart is valid");
        let states = (0..48).map(|_| {
            console.tick(Input::default());
            assert_eq!(console.status(), &Status::Running);
            let mut state = vec![0; console.state_size()];
            console.save_state(&mut state).expect("there is room");
            state
        });
        let states = states.step_by(7).collect();
        RefCell::new((console, states))
    };
}

fn field<const N: usize>(state: &[u8], offset: usize) -> [u8; N] {
    state[offset..offset + N].try_into().expect("the slice has N bytes")
}

/// Takes the input for the choice of a state and a list of changes to its words, then plays on from that state.
pub fn state(input: &[u8]) {
    let Some((&choice, changes)) = input.split_first() else { return };
    CONSOLE.with_borrow_mut(|(console, states)| {
        let chosen = usize::from(choice) % states.len();
        let state = &mut states[chosen];
        let journal_end = FROZEN_BEFORE_JOURNAL + u32::from_le_bytes(field(state, 24)) as usize;
        let body_start = u32::from_le_bytes(field(state, 28)) as usize;
        let body = body_start..body_start + u64::from_le_bytes(field(state, 32)) as usize;
        let original = state[body.clone()].to_vec();

        let words = (body.len() - ANY_BYTES) / 8;
        let offset_of = |low, high| {
            let word = usize::from(u16::from_le_bytes([low, high])) % words;
            body.start + 8 * word + if word < REGISTER_WORDS { 0 } else { ANY_BYTES }
        };
        for &[low, high, how, a, b] in changes.as_chunks().0 {
            let at = offset_of(low, high);
            let (old, other) =
                (u64::from_le_bytes(field(state, at)), u64::from_le_bytes(field(state, offset_of(a, b))));
            let (small, shift) = (i16::from_le_bytes([a, b]) as u64, 8 * (how >> 5));
            let new = match how % 4 {
                0 => other,
                1 => old & !0xFFFF_FFFF | other & 0xFFFF_FFFF,
                2 => old.wrapping_add(small << shift),
                _ => old ^ small << shift,
            };
            state[at..at + 8].copy_from_slice(&new.to_le_bytes());
        }
        let body_checksum = xxh3_64(&state[body.clone()]);
        state[40..48].copy_from_slice(&body_checksum.to_le_bytes());
        let checksum = xxh3_64(&state[16..journal_end]);
        state[8..16].copy_from_slice(&checksum.to_le_bytes());

        let loaded = console.load_state(state);
        state[body].copy_from_slice(&original);
        assert!(loaded.is_ok() || changes.len() >= 5, "the unchanged state is refused: {loaded:?}");
        if loaded.is_ok() {
            for _ in 0..6 {
                console.tick(Input::default());
                console.frame().fill_cost();
            }
        }
    });
}
