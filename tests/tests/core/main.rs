//! The real cdylib, under a frontend of our own.

mod context;
mod faults;
mod fixed_machine;
mod frozen;
mod input;
mod keyboard;
mod loading;
mod memory;
mod options;
mod saves;
mod states;

use everett_tests::frontend::Frontend;

/// Fails unless the player has been told one thing since the last check, and it has this text.
#[track_caller]
fn assert_told(frontend: &Frontend, text: &str) {
    let messages = std::mem::take(&mut frontend.host().messages);
    assert!(matches!(&messages[..], [message] if message.contains(text)), "{messages:?} should be one with {text:?}");
}
