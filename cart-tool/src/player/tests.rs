//! The player, driven as its window drives it.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use everett_console::Input;
use tempfile::TempDir;

use super::deck::{Command, Deck, Motion, Start};
use super::watcher::{Build, Watcher};
use crate::project;
use crate::testing::{Checks, Suite};

const RIGHT: Input = Input { pads: [1 << 7, 0, 0, 0], mouse: everett_console::Mouse { x: 0, y: 0, buttons: 0 } };

/// Walks right at `speed`, and shows how far it has come in work RAM. `more` runs in every frame.
fn walker(speed: u32, more: &str) -> String {
    format!(
        "local x = save.read() or 0
        while true do
          x = x + {speed} * os.read1('controller').dx
          mem.poke(0, x) gfx.rect(x, 0, 4, 4, 0xFFFFFF)
          {more}
          os.wait(1)
        end"
    )
}

struct Desk(TempDir);

impl Desk {
    fn new(main: &str) -> Self {
        let desk = Self(TempDir::new().unwrap());
        desk.write("cart.toml", "title = 'Walk'");
        desk.write("main.lua", main);
        desk
    }

    fn game(&self) -> PathBuf {
        self.0.path().join("game")
    }

    fn write(&self, file: &str, text: &str) {
        let path = self.game().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn open(&self) -> Deck {
        self.open_at(Start::PowerOn)
    }

    fn open_at(&self, start: Start) -> Deck {
        let mut deck =
            Deck::new(&self.game(), &self.0.path().join("data"), project::load(&self.game()), start).unwrap();
        settle(&mut deck);
        deck
    }

    fn edit(&self, deck: &mut Deck, file: &str, text: &str) {
        self.write(file, text);
        deck.take_build(Build { cart: project::load(&self.game()), changed_at: Instant::now() });
        settle(deck);
    }

    /// Where a new play starts, which is what was saved.
    fn saved(&self) -> u8 {
        let mut deck = self.open();
        deck.tick(Input::default(), Motion::Normal);
        place(&deck).1
    }
}

fn settle(deck: &mut Deck) {
    while deck.progress().is_some() {
        deck.tick(Input::default(), Motion::Normal);
    }
}

fn walk(deck: &mut Deck, frames: u64) {
    let end = deck.console().frame_count() + frames;
    while deck.console().frame_count() < end && deck.error().is_none() {
        deck.tick(RIGHT, Motion::Normal);
    }
}

fn place(deck: &Deck) -> (u64, u8) {
    (deck.console().frame_count(), deck.console().work_ram()[0])
}

fn state(deck: &Deck) -> Vec<u8> {
    let mut state = vec![0; deck.console().state_size()];
    deck.console().save_state(&mut state).unwrap();
    state
}

#[test]
fn a_reload_plays_the_same_input_on_the_new_code() {
    let desk = Desk::new(&walker(1, ""));
    let mut deck = desk.open();
    walk(&mut deck, 50);
    desk.edit(&mut deck, "main.lua", &walker(3, "print(x)"));
    assert_eq!(place(&deck), (50, 150));
    assert_eq!(deck.printed, b"3\n150\n");
}

#[test]
fn the_place_outlasts_errors_of_every_kind() {
    let desk = Desk::new(&walker(1, "assert(x < 50, 'too far')"));
    let mut deck = desk.open();
    walk(&mut deck, 60);
    assert!(deck.error().unwrap().contains("too far"));
    for (source, error) in [("if".into(), "main.lua:1"), (walker(1, "assert(x < 9, 'early')"), "early")] {
        desk.edit(&mut deck, "main.lua", &source);
        assert!(!deck.tick(RIGHT, Motion::Normal));
        assert!(deck.error().unwrap().contains(error));
    }
    desk.edit(&mut deck, "main.lua", &walker(2, ""));
    assert_eq!((deck.error(), place(&deck)), (None, (50, 100)));
}

#[test]
fn a_game_that_starts_broken_begins_with_its_save_once_mended() {
    let desk = Desk::new(&walker(1, "save.write(x)"));
    walk(&mut desk.open(), 7);
    desk.write("main.lua", "if");
    let mut deck = desk.open();
    assert!(deck.error().is_some());
    desk.edit(&mut deck, "main.lua", &walker(1, ""));
    walk(&mut deck, 1);
    assert_eq!(place(&deck), (1, 8));
}

#[test]
fn a_rewind_passes_through_the_very_states_that_were_played_and_forgets_their_input() {
    let desk = Desk::new(&walker(1, "local _ = math.random(9)"));
    let mut deck = desk.open();
    let hash = |deck: &Deck| xxhash_rust::xxh3::xxh3_64(&state(deck));
    let mut hashes = vec![0];
    for _ in 0..70 {
        walk(&mut deck, 1);
        hashes.push(hash(&deck));
    }
    for frame in (1..35).rev().map(|half| 2 * half).chain([1, 1]) {
        deck.tick(RIGHT, Motion::Rewind);
        settle(&mut deck);
        assert_eq!((place(&deck).0, hash(&deck)), (frame, hashes[frame as usize]));
    }
    (0..40).for_each(|_| _ = deck.tick(Input::default(), Motion::Normal));
    desk.edit(&mut deck, "main.lua", &walker(5, ""));
    assert_eq!(place(&deck), (41, 5));
}

#[test]
fn a_paused_game_moves_only_by_steps() {
    let mut deck = Desk::new(&walker(1, "")).open();
    walk(&mut deck, 3);
    for (command, frame) in [(Command::Pause, 3), (Command::Step, 4), (Command::Step, 5), (Command::Pause, 10)] {
        deck.command(command);
        (0..5).for_each(|_| _ = deck.tick(RIGHT, Motion::Normal));
        assert_eq!(place(&deck).0, frame);
    }
}

#[test]
fn a_state_loads_in_a_later_run_and_on_later_code() {
    let desk = Desk::new(&walker(1, ""));
    let mut deck = desk.open();
    walk(&mut deck, 20);
    deck.command(Command::SaveState);
    for speed in [1, 4] {
        desk.write("main.lua", &walker(speed, ""));
        let mut deck = desk.open();
        deck.command(Command::LoadState);
        settle(&mut deck);
        assert_eq!(place(&deck), (20, 20 * speed as u8));
    }
}

#[test]
fn a_replay_that_saves_differently_never_reaches_the_save() {
    let desk = Desk::new(&walker(1, "save.write(x)"));
    let mut deck = desk.open();
    walk(&mut deck, 20);
    desk.edit(&mut deck, "main.lua", &walker(0, "save.write(os.frame() % 2)"));
    walk(&mut deck, 5);
    assert!(deck.withholds_save());
    deck.command(Command::Restart);
    deck.command(Command::Pause);
    deck.tick(RIGHT, Motion::Normal);
    assert!(!deck.withholds_save());
    drop(deck);
    assert_eq!(desk.saved(), 20);
}

#[test]
fn saving_goes_on_after_a_replay_that_saves_the_same() {
    let desk = Desk::new(&walker(1, "save.write(x)"));
    let mut deck = desk.open();
    walk(&mut deck, 20);
    desk.edit(&mut deck, "main.lua", &walker(1, "save.write(0) error('oops')"));
    desk.edit(&mut deck, "main.lua", &walker(1, "save.write(x) gfx.clear(1)"));
    walk(&mut deck, 5);
    drop(deck);
    assert_eq!(desk.saved(), 25);
}

#[test]
fn rewinding_and_given_replays_leave_the_save_alone() {
    let desk = Desk::new(&walker(1, "save.write(x)"));
    let mut deck = desk.open();
    walk(&mut deck, 20);
    (0..5).for_each(|_| _ = deck.tick(RIGHT, Motion::Rewind));
    drop(deck);
    let mut deck = desk.open_at(Start::Replay("0 1\nframes 4".parse().unwrap()));
    walk(&mut deck, 10);
    assert_eq!(place(&deck), (10, 6));
    drop(deck);
    assert_eq!(desk.saved(), 20);
}

#[test]
fn games_share_no_save_by_title_or_by_folder() {
    let desk = Desk::new(&walker(1, "save.write(x)"));
    walk(&mut desk.open(), 9);
    let namesake = Desk::new(&walker(1, ""));
    fs::rename(desk.0.path().join("data"), namesake.0.path().join("data")).unwrap();
    assert_eq!(namesake.saved(), 0);
    fs::rename(namesake.0.path().join("data"), desk.0.path().join("data")).unwrap();
    assert_eq!(desk.saved(), 9);
    desk.write("cart.toml", "title = 'Another'");
    assert_eq!(desk.saved(), 0);
}

#[test]
fn a_kept_play_passes_as_a_test_and_replaces_nothing() {
    let desk = Desk::new(&walker(1, "save.write(x)"));
    walk(&mut desk.open(), 9);
    desk.write("tests/Play-1.input", "# mine");
    let mut deck = desk.open();
    walk(&mut deck, 40);
    deck.tick(RIGHT, Motion::Rewind);
    settle(&mut deck);
    let shown = crate::renderer::Renderer::software().render(&deck.console().frame()).hash();
    for command in [Command::KeepTest, Command::Gif, Command::Screenshot, Command::Screenshot] {
        deck.command(command);
    }
    drop(deck);

    let read = |file| fs::read_to_string(desk.game().join(file)).unwrap();
    assert_eq!(read("tests/Play-1.input"), "# mine");
    assert!(read("tests/play-2.hashes").contains(&format!("37 {shown:016x}")));
    let suite = Suite::open(&desk.game()).unwrap();
    let mut checks = Checks { update: false, gl: None, rollback: false };
    assert_eq!(suite.run(&suite.tests()[1], &mut checks, &mut Vec::new()).unwrap().frames, 38);
    for (file, magic) in
        [("clip-1.gif", &b"GIF"[..]), ("screenshot-1.png", b"\x89PNG"), ("screenshot-2.png", b"\x89PNG")]
    {
        assert!(fs::read(desk.game().join("captures").join(file)).unwrap().starts_with(magic));
    }
}

#[test]
fn a_cached_sound_follows_its_file_and_its_settings() {
    let (desk, cache) = (Desk::new(""), project::Cache::default());
    let mut sounds = Vec::new();
    let quieter = "title = 'Walk'\n[sound.tune]\nvolume = 0.5";
    for (file, text) in [("sound/tune.mml", "lead: c16"), ("sound/tune.mml", "lead: d16"), ("cart.toml", quieter)] {
        desk.write(file, text);
        let cart = project::reload(&desk.game(), &cache).unwrap();
        assert_eq!(cart, project::load(&desk.game()).unwrap());
        assert!(!sounds.contains(&cart.sounds));
        sounds.push(cart.sounds);
    }
}

#[test]
fn a_file_in_a_new_folder_is_built_when_it_is_renamed_into_place() {
    let desk = Desk::new("");
    let (watcher, _) = Watcher::start(&desk.game()).unwrap();
    for source in ["return 1", "return 2"] {
        desk.write("lib/.draft", source);
        fs::rename(desk.game().join("lib/.draft"), desk.game().join("lib/one.lua")).unwrap();
        let deadline = Instant::now() + Duration::from_secs(30);
        let has_it =
            |build: Build| build.cart.unwrap().sources.get("lib/one.lua").is_some_and(|s| s == source.as_bytes());
        while !watcher.latest().is_some_and(has_it) {
            assert!(Instant::now() < deadline, "{source:?} was never built");
            std::thread::sleep(Duration::from_millis(5));
        }
    }
}
