//! A session, driven as a front end drives it.

mod controls;
mod memory;
mod random_play;
mod saves;
mod sharing;
mod states;

use std::sync::Arc;

use everett_cart::Cart;
use everett_console::Input;
use everett_session::saves::Saves;
use everett_session::{Motion, Session, Start};

use self::memory::Memory;

fn cart(main: &str) -> Arc<Cart> {
    Arc::new(everett_library::cart("Test", main))
}

fn open(cart: Arc<Cart>, memory: &Memory) -> Session {
    Session::new(cart, Start::PowerOn(Saves::new(memory.clone()).into())).unwrap()
}

/// Answers the question with the first choice that has these words.
#[track_caller]
fn click(session: &mut Session, words: &str) {
    while !session.prompt().expect("nothing is being asked").is_ready() {
        tick(session, Input::default(), Motion::Normal);
    }
    let prompt = session.saves.as_mut().unwrap().prompt_mut().unwrap();
    let choice = prompt.choices.iter().position(|choice| choice.contains(words));
    assert!(choice.is_some(), "{words:?} is not among {:?}", prompt.choices);
    prompt.click(choice);
    tick(session, Input::default(), Motion::Normal);
}

fn tick(session: &mut Session, input: Input, motion: Motion) -> bool {
    session.tick(input, motion, || true)
}

fn frame(session: &Session) -> u64 {
    session.console().frame_count()
}
