//! Cartridge files.

use everett_cart::{Cart, FORMAT_VERSION, MAGIC};
use everett_console::{Console, Input, Tuning};
use xxhash_rust::xxh3::xxh3_64;

/// Reads the input as a cart, as it is and as the sections of one whose header vouches for them. A cart that is
/// accepted must write back to an equal one, and boot.
pub fn cart(input: &[u8]) {
    let length = (MAGIC.len() + 16 + input.len()) as u32;
    let header = [&MAGIC[..], &FORMAT_VERSION.to_le_bytes(), &length.to_le_bytes(), &xxh3_64(input).to_le_bytes()];
    for file in [input, &[&header.concat(), input].concat()] {
        if let Ok(cart) = Cart::from_bytes(file) {
            let written = cart.to_bytes().expect("a cart that was read is valid");
            assert!(Cart::from_bytes(&written).is_ok_and(|again| again == cart));
            let tuning = Tuning { steps_per_tick: 50_000, ..Tuning::default() };
            Console::with_tuning(&cart, tuning).expect("a cart that was read is valid").tick(Input::default());
        }
    }
}
