//! Cartridge files.

use everett_cart::picture::CHUNK_TYPE;
use everett_cart::{Cart, FORMAT_VERSION, MAGIC};
use everett_console::{Console, Input, Tuning};
use xxhash_rust::xxh3::xxh3_64;

const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

/// Reads the input as a cart: as it is, as the chunks of a PNG, and as the sections of one whose header vouches for
/// them. That must read the same inside a PNG. A cart that is accepted must write back to an equal one, and boot or be refused.
pub fn cart(input: &[u8]) {
    let length = (MAGIC.len() + 16 + input.len()) as u32;
    let header = [&MAGIC[..], &FORMAT_VERSION.to_le_bytes(), &length.to_le_bytes(), &xxh3_64(input).to_le_bytes()];
    let sealed = [&header.concat(), input].concat();
    assert!(Cart::from_bytes(&in_picture(&sealed)) == Cart::from_bytes(&sealed));
    for file in [input, &[PNG_SIGNATURE, input].concat(), &sealed] {
        if let Ok(cart) = Cart::from_bytes(file) {
            let written = cart.to_bytes().expect("a cart that was read is valid");
            assert!(Cart::from_bytes(&written).is_ok_and(|again| again == cart));
            let tuning = Tuning { steps_per_tick: 50_000, ..Tuning::default() };
            // Its library may be broken, or need a native that there is not.
            if let Ok(mut console) = Console::with_tuning(&cart, tuning) {
                console.save_state(&mut vec![0; console.state_size()]).expect("there is room");
                console.tick(Input::default());
            }
        }
    }
}

/// In two chunks, with no pixels and no right CRC, as the reader looks at neither.
fn in_picture(cart: &[u8]) -> Vec<u8> {
    let chunk = |kind: &[u8], data: &[u8]| [&(data.len() as u32).to_be_bytes(), kind, data, &[0; 4]].concat();
    let (first, second) = cart.split_at(cart.len() / 2);
    [PNG_SIGNATURE, &chunk(&CHUNK_TYPE, first), &chunk(&CHUNK_TYPE, second), &chunk(b"IEND", &[])].concat()
}
