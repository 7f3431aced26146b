//! A session, driven as a front end drives it.

mod controls;
mod states;

use std::sync::Arc;

use everett_cart::Cart;
use everett_console::Input;
use everett_session::{Motion, Session};

fn cart(main: &str) -> Arc<Cart> {
    Arc::new(everett_library::cart("Test", main))
}

fn tick(session: &mut Session, input: Input, motion: Motion) -> bool {
    session.tick(input, motion, || true)
}

fn frame(session: &Session) -> u64 {
    session.console().frame_count()
}
