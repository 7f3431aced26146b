//! Replays in links, and waiting for the player.

use std::sync::Arc;

use everett_cart::Cart;
use everett_console::{Code, Input};
use everett_session::controls::button_bit;
use everett_session::{Motion, Replay, Session, SharedPlay, Start};

use crate::memory::Memory;
use crate::{cart, frame, open, tick};

/// Its score depends on the frame of every press. It starts late, as a game with a splash screen does.
const GAME: &str = r#"
    os.wait(3)
    series.declare { { levels = enum.below(100), play = function()
      local sum = 0
      for frame = 1, 40 do
        sum = sum + (os.read1("controller").l and frame * math.random(999) or 0)
        os.write()
      end
      print("score " .. sum)
      os.exit("done", sum)
    end } }
    while true do
      local pressed = os.read1("controller").pressed
      if pressed.y then series.play(series.code(1)) end
      if pressed.r then save.write((save.read() or 0) + math.random(999)) print("saved " .. save.read()) end
      os.write()
    end"#;

fn holding(names: &str) -> Input {
    Input { pads: [names.split(' ').map(button_bit).sum(), 0, 0, 0], ..Input::NONE }
}

fn play(session: &mut Session, names: &str, ticks: usize) {
    (0..ticks).for_each(|_| _ = tick(session, holding(names), Motion::Normal));
}

fn printed(session: &mut Session) -> String {
    String::from_utf8(std::mem::take(&mut session.printed)).unwrap()
}

fn changed(change: impl FnOnce(&mut Cart)) -> Arc<Cart> {
    let mut cart = everett_library::cart("Test", GAME);
    change(&mut cart);
    Arc::new(cart)
}

fn in_level() -> Arc<Cart> {
    changed(|cart| cart.metadata.level = Some(Code::new(1, 7_u32).unwrap().to_string()))
}

/// What a friend's game prints, while they hold buttons of their own.
fn watch(session: &Session) -> String {
    let play = SharedPlay::decode(&session.play_to_share(5).unwrap().encode().unwrap()).unwrap();
    let mut friend = Session::new(session.cart().clone(), Start::Watch(play)).unwrap();
    while tick(&mut friend, holding("l r"), Motion::Fast) {}
    assert!(friend.has_watched_all() && friend.saves.is_none() && friend.events.is_empty());
    printed(&mut friend)
}

#[test]
fn a_friend_sees_the_score_of_the_latest_try_as_it_was_after_any_rewind() {
    let mut session = open(in_level(), &Memory::default());
    play(&mut session, "l", 20);
    play(&mut session, "", 70);
    let first = printed(&mut session);
    assert_eq!(watch(&session), first);

    // The result's second row plays the level again.
    ["down", "", "a"].iter().for_each(|names| play(&mut session, names, 1));
    [("l", 9), ("", 5), ("l", 9)].iter().for_each(|(names, ticks)| play(&mut session, names, *ticks));
    play(&mut session, "", 25);
    printed(&mut session);
    session.rewind(30);
    play(&mut session, "l", 40);
    let second = printed(&mut session);
    assert!(second.starts_with("score") && second != first);
    assert_eq!(watch(&session), second);

    session.rewind(frame(&session) - 60);
    play(&mut session, "", 2);
    assert_eq!(watch(&session), first);
}

#[test]
fn a_campaign_is_shared_from_power_on_with_its_save_and_seed() {
    let (cart, memory) = (changed(|cart| cart.metadata.random_seed = true), Memory::default());
    for _ in 0..2 {
        let mut session = open(cart.clone(), &memory);
        [("", 9), ("r", 1), ("y", 1), ("l", 20)].iter().for_each(|(names, ticks)| play(&mut session, names, *ticks));
        assert!(session.console().level().is_some() && !session.play_to_share(0).unwrap().is_of_level);
        play(&mut session, "", 90);
        let wanted = printed(&mut session);
        assert_eq!((watch(&session), wanted.lines().count()), (wanted, 2));
    }
}

fn shared(is_of_level: bool, text: &str) -> SharedPlay {
    SharedPlay { build: 0xFFFF_FFFE, is_of_level, replay: text.parse().unwrap() }
}

#[test]
fn a_link_survives_punctuation_and_is_refused_when_any_of_it_is_missing() {
    let play = shared(false, "frames 99\nseed 3\nsave 0102\n5 1 a\n5 mouse 1 2 left\n9 text \"7 é\"\n98 keys w");
    let link = play.encode().unwrap();
    for end in ["", ".", ").", "_", "**", "-", "”, she said", "%29"] {
        assert_eq!(SharedPlay::decode(&format!("{link}{end}")).unwrap(), play, "{end}");
    }
    for length in 0..link.len() {
        assert_eq!(SharedPlay::decode(&link[..length]).unwrap_err().to_string(), "it is cut short or damaged");
    }
}

#[test]
fn a_link_that_has_been_sent_opens_in_every_release() {
    let link = "Av7___942ksrSsxNLVYwM-AyVTBUSOQyBFE5qWklXABgTgasAA";
    assert_eq!(SharedPlay::decode(link).unwrap(), shared(true, "frames 60\n5 1 a\n20 1 left"));
}

#[test]
fn a_link_has_limits_and_no_cheats() {
    let refusal = |play: SharedPlay| play.encode().unwrap_err().to_string();
    assert!(shared(true, "frames 216000\n215999 1 a").encode().is_ok());
    assert_eq!(refusal(shared(true, "frames 216001")), "it is longer than an hour");
    assert_eq!(refusal(shared(false, "frames 9\n0 write 0 01")), "it has cheats in it");
    assert!(refusal(shared(true, "frames 9\nsave 01")).contains("only input earns"));

    let (mut random, mut replay) = (fastrand::Rng::with_seed(1), Replay::default());
    (0..1500).for_each(|frame| replay.record(frame, Input::noise(|| random.u64(..))));
    replay.end_at(1500);
    assert_eq!(refusal(SharedPlay { build: 0, is_of_level: false, replay }), "it is too long for a link");
    let long = "A".repeat(SharedPlay::MAX_LENGTH + 1);
    assert_eq!(SharedPlay::decode(&long).unwrap_err().to_string(), "it is too long for a link");
}

#[test]
fn a_game_waits_at_its_first_picture_and_only_directions_pass_with_the_press_that_wakes_it() {
    let main = "while true do local pad = os.read1('controller') print(pad.a, pad.left) os.write() end";
    let mut session = open(cart(main), &Memory::default());
    session.wait_for_press();
    play(&mut session, "", 5);
    assert_eq!(printed(&mut session), "false\tfalse\n");
    ["a left", "a", "", "a"].iter().for_each(|names| play(&mut session, names, 1));
    assert_eq!(printed(&mut session), "false\ttrue\nfalse\tfalse\nfalse\tfalse\ntrue\tfalse\n");

    // A button that was held already is no press.
    session.wait_for_press();
    play(&mut session, "a", 5);
    assert_eq!(frame(&session), 5);
    session.wake();
    session.is_away = true;
    play(&mut session, "b", 5);
    assert_eq!(frame(&session), 5);
    session.is_away = false;
    play(&mut session, "", 5);
    assert_eq!(frame(&session), 10);
}
