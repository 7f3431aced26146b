//! Saves, which a front end checks before the game reads them.

use std::sync::LazyLock;

use everett_cart::Cart;
use everett_console::{Console, Input, Status, save_fields};

static READER: LazyLock<Cart> = LazyLock::new(|| everett_library::cart("Reader", "return (pcall(save.read))"));

/// Reads the input as the start of save RAM. The game must be able to read a save that passes the check, or else it
/// would stop at every start and the player would be offered no way out.
pub fn save(input: &[u8]) {
    let mut console = Console::new(&READER).expect("it is a good cart");
    console.save_ram_mut().iter_mut().zip(input).for_each(|(byte, given)| *byte = *given);
    if save_fields(console.save_ram()).is_ok() {
        while !console.tick(Input::default()) && matches!(console.status(), Status::Running) {}
        // A list of very many holes may need more RAM than this cart has, which ends it with no result.
        assert!(!matches!(console.status(), Status::Ended(result) if result.as_deref() != Some("true")));
    }
}
