//! A debugger that follows a session.

use std::sync::Arc;

use everett_console::Input;
use everett_debugger::{Moment, Reason};
use everett_session::{Motion, Session, Start};

use super::*;

const B: u16 = 1;
const GAME: &str = "local presses = 0
while true do
  if os.read1('controller').pressed.b then
    presses = presses + 1
    assert(presses < 3, 'too many')
  end
  os.write()
end";

fn session(start: Start) -> Session {
    Session::new(Arc::new(everett_library::cart("Test", GAME)), start).unwrap()
}

fn play(session: &mut Session, pad: u16, frames: u64) {
    for _ in 0..frames {
        session.tick(Input { pads: [pad, 0, 0, 0], ..Input::default() }, Motion::Normal, || true);
    }
}

fn press(session: &mut Session) {
    play(session, B, 1);
    play(session, 0, 9);
}

#[test]
fn going_forwards_waits_for_the_player_and_follows_rewinds_and_reloads() {
    let mut session = session(Start::Replay(Replay::default()));
    let mut debugger = Debugger::of(&session).unwrap();
    debugger.is_live = true;
    debugger.finish();
    debugger.set_breakpoints("main.lua", vec![Breakpoint::at(5)]);
    debugger.start(Command::Continue(Forward));
    let mut catch_up = |session: &Session, is_new_play: bool| {
        assert_eq!(debugger.follow(session).unwrap(), is_new_play);
        let stop = debugger.work(|| true)?;
        let seen = (stop.moment.frame, value(&mut debugger, "presses"));
        debugger.start(Command::Continue(Forward));
        assert_eq!((debugger.work(|| true), debugger.is_waiting()), (None, true));
        Some(seen)
    };
    play(&mut session, 0, 20);
    assert_eq!(catch_up(&session, false), None);
    press(&mut session);
    assert_eq!(catch_up(&session, false), Some((20, "1".into())));

    (0..10).for_each(|_| _ = session.tick(Input::default(), Motion::Rewind, || true));
    assert_eq!(catch_up(&session, false), None);
    press(&mut session);
    assert_eq!(catch_up(&session, false), Some((10, "1".into())));

    session.reload(Arc::new(everett_library::cart("Test", GAME.replace("= 0", "= -10")))).unwrap();
    play(&mut session, 0, 1);
    assert_eq!(catch_up(&session, true), None);
    press(&mut session);
    assert_eq!(catch_up(&session, false), Some((20, "-8".into())));
}

#[test]
fn a_state_opens_with_its_past_and_at_its_error() {
    let mut played = session(Start::Replay(Replay::default()));
    (0..2).for_each(|_| press(&mut played));
    let running = played.save_state().unwrap();
    press(&mut played);
    let failed = played.save_state().unwrap();

    let mut debugger = Debugger::of(&session(Start::State(failed))).unwrap();
    assert!(matches!(debugger.finish().reason, Reason::Error(report) if report.contains("too many")));
    assert_eq!((line(&debugger), value(&mut debugger, "presses")), (5, "3".into()));

    let mut debugger = Debugger::of(&session(Start::State(running))).unwrap();
    assert_eq!(debugger.finish().moment, Moment::start_of(20));
    let watch = debugger.watch(None, "presses").unwrap();
    assert_eq!(debugger.run(Command::FindChange(watch, Backward)).moment.frame, 10);
}
