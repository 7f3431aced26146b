use std::sync::Arc;

use everett_cart::Cart;
use everett_console::{Input, save_fields};
use everett_session::controls::button_bit;
use everett_session::saves::{Saves, Slot, Stored};
use everett_session::{Event, Motion, OtherBuild, Session, Start};

use crate::memory::Memory;
use crate::{cart, click, open, tick};

/// Scores a point in each frame in which B is down, and prints the buttons that answer questions.
const SCORER: &str = "
    local game = save.read() or { name = 'AL', best = 0 }
    while true do
      local pad = os.read1('controller')
      if pad.b then game.best = game.best + 1 save.write(game) end
      if pad.start then print('start') end
      os.write()
    end";

fn scorer() -> Arc<Cart> {
    cart(SCORER)
}

fn hold(session: &mut Session, button: &str, ticks: u32) {
    let input = Input { pads: [button_bit(button), 0, 0, 0], ..Input::default() };
    (0..ticks).for_each(|_| _ = tick(session, input, Motion::Normal));
}

fn score(session: &mut Session, points: u32) {
    hold(session, "", 1);
    hold(session, "b", points);
}

fn best(save: &[u8]) -> u32 {
    let fields = save_fields(save).unwrap_or_default();
    fields.iter().find_map(|field| field.strip_prefix("best = ")?.parse().ok()).unwrap_or(0)
}

/// The best score of the save, and of each backup.
fn stored(memory: &Memory) -> (u32, Vec<u32>) {
    let slots = &memory.disk().slots;
    let backups = slots.range(Slot::Backup(0)..).map(|(_, backup)| best(&backup.bytes));
    (slots.get(&Slot::Main).map_or(0, |main| best(&main.bytes)), backups.collect())
}

/// A best of 30 is stored, and a play from an older state has just saved 4.
fn after_an_older_state() -> (Memory, Session) {
    let memory = Memory::default();
    let mut session = open(scorer(), &memory);
    score(&mut session, 3);
    let state = session.save_state().unwrap();
    memory.disk().time = 5;
    score(&mut session, 27);
    memory.disk().time = 7;
    session.load_state(&state, OtherBuild::Refuse).unwrap();
    hold(&mut session, "", 10);
    assert!(session.prompt().is_none() && stored(&memory) == (30, vec![]));
    score(&mut session, 9);
    (memory, session)
}

#[test]
fn an_older_state_saves_to_a_backup_and_the_question_says_what_each_save_is() {
    let (memory, mut session) = after_an_older_state();
    assert_eq!(stored(&memory), (30, vec![4]));
    let text = &session.prompt().unwrap().text;
    assert!(text.contains("Stored: saved at 5 o'clock\n  best = 30, name = \"AL\""), "{text}");
    assert!(text.contains("This play: saved at 7 o'clock\n  best = 4, name = \"AL\""), "{text}");

    click(&mut session, "Keep the stored save, and play on");
    score(&mut session, 2);
    assert_eq!((stored(&memory), session.prompt().is_none()), ((30, vec![6]), true));
}

#[test]
fn the_save_that_loses_can_be_restored_and_only_deleting_removes_a_backup() {
    let (memory, mut session) = after_an_older_state();
    click(&mut session, "Use this play's save");
    score(&mut session, 1);
    assert_eq!(stored(&memory), (5, vec![30]));

    let mut session = open(scorer(), &memory);
    for (backup, choice, after) in [("best = 30", "Make it", (30, vec![5])), ("best = 5", "Delete", (30, vec![]))] {
        session.saves.as_mut().unwrap().toggle_backups();
        click(&mut session, backup);
        click(&mut session, choice);
        assert_eq!((stored(&memory), best(session.console().save_ram())), (after, 30));
    }
}

#[test]
fn no_stray_key_answers_and_the_game_does_not_see_the_key_that_does() {
    let (memory, mut session) = after_an_older_state();
    let mash = |session: &mut Session, buttons: &[&str], gap| {
        for button in buttons.iter().cycle().take(60) {
            hold(session, button, 2);
            hold(session, "", gap);
        }
    };
    mash(&mut session, &["start", "down", "a", "up", "up"], 15);
    mash(&mut session, &["start", "a", "b"], 60);
    assert_eq!(session.prompt().unwrap().selected, None);

    for button in ["down", "", "down", "", "down", "start", "start", "start"] {
        hold(&mut session, button, 1);
    }
    assert_eq!((stored(&memory), &session.printed[..]), ((4, vec![30]), &b""[..]));
}

#[test]
fn a_second_window_asks_and_both_saves_are_kept_even_if_it_is_closed_unanswered() {
    let memory = Memory::default();
    let [mut first, mut second] = [(); 2].map(|()| open(scorer(), &memory));
    score(&mut first, 20);
    score(&mut second, 5);
    assert!(second.prompt().unwrap().text.contains("another window"));
    drop(second);
    score(&mut first, 1);
    assert_eq!((stored(&memory), first.prompt().is_none()), ((21, vec![1]), true));
}

#[test]
fn rewinding_past_a_save_asks_until_the_player_says_not_to() {
    let memory = Memory::default();
    let mut session = open(scorer(), &memory);
    let undo_and_score = |session: &mut Session| {
        (0..3).for_each(|_| _ = tick(session, Input::default(), Motion::Rewind));
        score(session, 1);
    };
    score(&mut session, 20);
    let state = session.save_state().unwrap();
    hold(&mut session, "", 10);
    undo_and_score(&mut session);
    assert_eq!(stored(&memory), (21, vec![]), "no save was undone");

    score(&mut session, 19);
    undo_and_score(&mut session);
    assert_eq!(stored(&memory), (40, vec![35]));
    click(&mut session, "let rewinding");
    score(&mut session, 10);
    undo_and_score(&mut session);
    assert_eq!(stored(&memory), (40, vec![40]));

    session.load_state(&state, OtherBuild::Refuse).unwrap();
    score(&mut session, 1);
    assert!(session.prompt().is_some(), "that consent is not for states");
}

#[test]
fn a_save_that_fails_is_shown_kept_through_a_restart_and_tried_again() {
    let memory = Memory::default();
    let mut session = open(scorer(), &memory);
    memory.disk().is_full = true;
    score(&mut session, 3);
    assert_eq!(session.saves.as_ref().unwrap().failure(), Some("the disk is full"));
    session.restart().unwrap();
    score(&mut session, 1);
    assert!(!session.saves.as_mut().unwrap().may_quit());
    click(&mut session, "Quit anyway");
    assert_eq!(session.events, [Event::Quit]);

    memory.disk().is_full = false;
    hold(&mut session, "", 60);
    assert_eq!((stored(&memory), session.saves.as_ref().unwrap().failure()), ((4, vec![]), None));
}

/// The storage of a game with a best of 9, after something has happened to its save.
fn spoilt(spoil: impl Fn(&mut Vec<u8>)) -> Memory {
    let memory = Memory::default();
    score(&mut open(scorer(), &memory), 9);
    spoil(&mut memory.disk().slots.get_mut(&Slot::Main).unwrap().bytes);
    memory
}

#[test]
fn a_damaged_save_is_named_and_kept_and_the_last_good_copy_or_a_fresh_start_is_offered() {
    type Spoil = fn(&mut Vec<u8>);
    let spoilers: [(Spoil, &str); 7] = [
        (|save| save.truncate(12), "cut short, at 12 bytes"),
        (|save| save.push(1), "too long"),
        (|save| save[4] = 99, "make no sense"),
        (|save| save[0] = b'X', "its first bytes"),
        (|save| save[..4].fill(0), "its first bytes"),
        (|save| save[3] = 2, "version 2"),
        (|save| save[24 << 10..][..9].copy_from_slice(b"EVDECK\0\x01\x07"), "make no sense"),
    ];
    for (spoil, why) in spoilers {
        for (choice, wanted) in [("last good copy", 10), ("afresh", 1)] {
            let memory = spoilt(spoil);
            let damaged = memory.disk().slots[&Slot::Main].clone();
            let mut session = open(scorer(), &memory);
            score(&mut session, 5);
            let text = &session.prompt().unwrap().text;
            assert!(text.starts_with("game.srm") && text.contains(why) && text.contains("best = 9"), "{text}");
            assert_eq!(memory.disk().slots[&Slot::Main], damaged);

            click(&mut session, choice);
            score(&mut session, 1);
            let (main, backups) = stored(&memory);
            assert!(main == wanted && (main == 10 || backups.contains(&9)));
            assert!(memory.disk().slots.values().any(|kept| *kept == damaged));
        }
    }
}

#[test]
fn a_bad_header_with_no_copy_to_compare_is_caught_when_the_game_reads_it() {
    let memory = spoilt(|save| save[0] = b'X');
    memory.disk().slots.remove(&Slot::Spare);
    let mut session = open(scorer(), &memory);
    hold(&mut session, "", 1);
    assert!(session.prompt().unwrap().text.contains("no good copy"));
    click(&mut session, "afresh");
    score(&mut session, 2);
    assert_eq!(stored(&memory), (2, vec![0]));
}

#[test]
fn a_poked_value_and_a_save_in_a_games_own_format_are_not_damage() {
    let memory = spoilt(|save| {
        let nine = save.iter().position(|&byte| byte == 9).unwrap();
        save[nine] = 50;
    });
    score(&mut open(scorer(), &memory), 1);
    assert_eq!(stored(&memory), (51, vec![]));

    let (memory, own) = (Memory::default(), cart("mem.poke(mem.SAVE_RAM, mem.peek(mem.SAVE_RAM) + 1)"));
    (0..3).for_each(|_| hold(&mut open(own.clone(), &memory), "", 1));
    assert_eq!(memory.disk().slots[&Slot::Main].bytes[0], 3);
}

#[test]
fn any_bytes_at_all_can_be_opened_and_described() {
    let (memory, mut rng) = (spoilt(|_| ()), fastrand::Rng::with_seed(1));
    let good = memory.disk().slots[&Slot::Main].bytes.clone();
    for _ in 0..3000 {
        let mut bytes = good.clone();
        (0..rng.u32(1..6)).for_each(|_| bytes[rng.usize(3..40)] = if rng.bool() { rng.u8(..8) } else { rng.u8(..) });
        memory.disk().slots.insert(Slot::Main, Stored { bytes: bytes.clone(), time: None });
        let mut saves = Saves::new(memory.clone());
        let is_used = saves.power_on().unwrap() == bytes;
        assert!(is_used == save_fields(&bytes).is_ok() && is_used == saves.prompt().is_none());
        saves.toggle_backups();
    }
}

#[test]
fn a_given_replay_says_once_that_it_does_not_save() {
    let mut session = Session::new(scorer(), Start::Replay("0 1 b\nframes 5".parse().unwrap())).unwrap();
    hold(&mut session, "", 5);
    assert!(matches!(&session.events[..], [Event::Note(note)] if note.contains("does not keep its saves")));
}
