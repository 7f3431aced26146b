//! The player, driven as its window drives it.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use everett_console::Input;
use everett_player::{Build, Command, Player, Setup, Tools};
use everett_session::controls::Hotkey;
use everett_session::{Motion, Start};
use tempfile::TempDir;

use super::watcher::Watcher;
use super::{LOG, captures};
use crate::project;
use crate::testing::{Checks, Suite};

const RIGHT: Input = Input { pads: [1 << 7, 0, 0, 0], ..Input::NONE };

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

struct Folder(TempDir);

impl Folder {
    fn new(main: &str) -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("cart.toml", "title = 'Walk'");
        folder.write("main.lua", main);
        folder
    }

    fn game(&self) -> PathBuf {
        self.0.path().join("game")
    }

    fn write(&self, file: &str, text: &str) {
        let path = self.game().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn open(&self) -> Player {
        self.open_at(None)
    }

    fn open_at(&self, start: Option<Start>) -> Player {
        let tools = Some(Tools::new(|| None, captures::writer(&self.game())));
        let setup = Setup { game: self.game(), data_folder: self.0.path().join("data"), start, tools, log: LOG };
        let mut player = Player::new(project::load(&self.game()), setup).unwrap();
        settle(&mut player);
        player
    }

    fn edit(&self, player: &mut Player, file: &str, text: &str) {
        self.write(file, text);
        player.take_build(Build { cart: project::load(&self.game()), changed_at: Instant::now() });
        settle(player);
    }

    /// Where a new play starts, which is what was saved.
    fn saved(&self) -> u8 {
        let mut player = self.open();
        player.tick(Input::default(), Motion::Normal);
        place(&player).1
    }
}

fn settle(player: &mut Player) {
    while player.progress().is_some() {
        player.tick(Input::default(), Motion::Normal);
    }
}

fn walk(player: &mut Player, frames: u64) {
    let end = player.session.console().frame_count() + frames;
    while player.session.console().frame_count() < end && player.error().is_none() && player.session.prompt().is_none()
    {
        player.tick(RIGHT, Motion::Normal);
    }
}

fn place(player: &Player) -> (u64, u8) {
    (player.session.console().frame_count(), player.session.console().work_ram()[0])
}

fn state(player: &Player) -> Vec<u8> {
    let mut state = vec![0; player.session.console().state_size()];
    player.session.console().save_state(&mut state).unwrap();
    state
}

#[test]
fn a_reload_plays_the_same_input_on_the_new_code() {
    let folder = Folder::new(&walker(1, ""));
    let mut player = folder.open();
    walk(&mut player, 50);
    folder.edit(&mut player, "main.lua", &walker(3, "print(x)"));
    assert_eq!(place(&player), (50, 150));
    assert_eq!(player.session.printed, b"3\n150\n");
}

#[test]
fn the_place_outlasts_errors_of_every_kind() {
    let folder = Folder::new(&walker(1, "assert(x < 50, 'too far')"));
    let mut player = folder.open();
    walk(&mut player, 60);
    assert!(player.error().unwrap().contains("too far"));
    for (source, error) in [("if".into(), "main.lua:1"), (walker(1, "assert(x < 9, 'early')"), "early")] {
        folder.edit(&mut player, "main.lua", &source);
        assert!(!player.tick(RIGHT, Motion::Normal));
        assert!(player.error().unwrap().contains(error));
    }
    folder.edit(&mut player, "main.lua", &walker(2, ""));
    assert_eq!((player.error(), place(&player)), (None, (50, 100)));
}

#[test]
fn a_game_that_starts_broken_begins_with_its_save_once_mended() {
    let folder = Folder::new(&walker(1, "save.write(x)"));
    walk(&mut folder.open(), 7);
    folder.write("main.lua", "if");
    let mut player = folder.open();
    assert!(player.error().is_some());
    folder.edit(&mut player, "main.lua", &walker(1, ""));
    walk(&mut player, 1);
    assert_eq!(place(&player), (1, 8));
}

#[test]
fn a_rewind_passes_through_the_very_states_that_were_played_and_forgets_their_input() {
    let folder = Folder::new(&walker(1, "local _ = math.random(9)"));
    let mut player = folder.open();
    let hash = |player: &Player| xxhash_rust::xxh3::xxh3_64(&state(player));
    let mut hashes = vec![0];
    for _ in 0..70 {
        walk(&mut player, 1);
        hashes.push(hash(&player));
    }
    for frame in (1..35).rev().map(|half| 2 * half).chain([1, 1]) {
        player.tick(RIGHT, Motion::Rewind);
        settle(&mut player);
        assert_eq!((place(&player).0, hash(&player)), (frame, hashes[frame as usize]));
    }
    (0..40).for_each(|_| _ = player.tick(Input::default(), Motion::Normal));
    folder.edit(&mut player, "main.lua", &walker(5, ""));
    assert_eq!(place(&player), (41, 5));
}

#[test]
fn a_paused_game_moves_only_by_steps() {
    let mut player = Folder::new(&walker(1, "")).open();
    walk(&mut player, 3);
    for (command, frame) in [
        (Command::Hotkey(Hotkey::Pause), 3),
        (Command::Hotkey(Hotkey::Step), 4),
        (Command::Hotkey(Hotkey::Step), 5),
        (Command::Hotkey(Hotkey::Pause), 10),
    ] {
        player.command(command);
        (0..5).for_each(|_| _ = player.tick(RIGHT, Motion::Normal));
        assert_eq!(place(&player).0, frame);
    }
}

#[test]
fn a_state_loads_in_a_later_run_and_on_later_code() {
    let folder = Folder::new(&walker(1, ""));
    let mut player = folder.open();
    walk(&mut player, 20);
    player.command(Command::Hotkey(Hotkey::SaveState));
    for speed in [1, 4] {
        folder.write("main.lua", &walker(speed, ""));
        let mut player = folder.open();
        player.command(Command::Hotkey(Hotkey::LoadState));
        settle(&mut player);
        assert_eq!(place(&player), (20, 20 * speed as u8));
    }
}

#[test]
fn a_replay_that_saves_differently_never_reaches_the_save() {
    let folder = Folder::new(&walker(1, "save.write(x)"));
    let mut player = folder.open();
    walk(&mut player, 20);
    folder.edit(&mut player, "main.lua", &walker(0, "save.write(os.frame() % 2)"));
    walk(&mut player, 5);
    assert!(player.session.prompt().is_some());
    drop(player);
    assert_eq!(folder.saved(), 20);
}

#[test]
fn saving_goes_on_after_a_replay_that_saves_the_same() {
    let folder = Folder::new(&walker(1, "save.write(x)"));
    let mut player = folder.open();
    walk(&mut player, 20);
    folder.edit(&mut player, "main.lua", &walker(1, "save.write(0) error('oops')"));
    folder.edit(&mut player, "main.lua", &walker(1, "save.write(x) gfx.clear(1)"));
    walk(&mut player, 5);
    drop(player);
    assert_eq!(folder.saved(), 25);
}

#[test]
fn rewinding_and_given_replays_leave_the_save_alone() {
    let folder = Folder::new(&walker(1, "save.write(x)"));
    let mut player = folder.open();
    walk(&mut player, 20);
    (0..5).for_each(|_| _ = player.tick(RIGHT, Motion::Rewind));
    drop(player);
    let mut player = folder.open_at(Some(Start::Replay("0 1\nframes 4".parse().unwrap())));
    walk(&mut player, 10);
    assert_eq!(place(&player), (10, 6));
    drop(player);
    assert_eq!(folder.saved(), 20);
}

#[test]
fn a_copy_that_has_kept_the_id_leaves_the_originals_save_among_the_backups() {
    let folder = Folder::new(&walker(1, "save.write(x)"));
    for (title, backups) in [("Original", 0), ("Original", 0), ("Copy", 1), ("Copy", 1)] {
        folder.write("cart.toml", &format!("title = '{title}'\nid = 'same'"));
        let mut player = folder.open();
        walk(&mut player, 2);
        player.command(Command::Hotkey(Hotkey::Backups));
        let choices = &player.session.prompt().unwrap().choices[1..];
        assert!(choices.len() == backups && choices.iter().all(|choice| choice.ends_with(": 4")), "{choices:?}");
    }
}

#[test]
fn a_save_follows_its_game_to_a_new_title_and_not_to_a_namesake() {
    let folder = Folder::new(&walker(1, "save.write(x)"));
    walk(&mut folder.open(), 9);
    let namesake = Folder::new(&walker(1, ""));
    fs::rename(folder.0.path().join("data"), namesake.0.path().join("data")).unwrap();
    assert_eq!(namesake.saved(), 0);
    fs::rename(namesake.0.path().join("data"), folder.0.path().join("data")).unwrap();
    assert_eq!(folder.saved(), 9);
    let mut player = folder.open();
    folder.edit(&mut player, "cart.toml", "title = 'Another'");
    walk(&mut player, 2);
    drop(player);
    assert_eq!(folder.saved(), 11);
}

#[test]
fn a_kept_play_passes_as_a_test_and_replaces_nothing() {
    let folder = Folder::new(&walker(1, "save.write(x)"));
    walk(&mut folder.open(), 9);
    folder.write("tests/Play-1.input", "# mine");
    let mut player = folder.open();
    walk(&mut player, 40);
    player.tick(RIGHT, Motion::Rewind);
    settle(&mut player);
    let shown = crate::renderer::Renderer::software().render(&player.session.console().frame()).hash();
    for command in [Command::KeepTest, Command::Gif, Command::Screenshot, Command::Screenshot] {
        player.command(command);
    }
    drop(player);

    let read = |file| fs::read_to_string(folder.game().join(file)).unwrap();
    assert_eq!(read("tests/Play-1.input"), "# mine");
    assert!(read("tests/play-2.hashes").contains(&format!("37 {shown:016x}")));
    let suite = Suite::open(&folder.game()).unwrap();
    let mut checks = Checks { update: false, gl: None, rollback: false };
    assert_eq!(suite.run(&suite.tests()[1], &mut checks, &mut Vec::new()).unwrap().frames, 38);
    for (file, magic) in
        [("clip-1.gif", &b"GIF"[..]), ("screenshot-1.png", b"\x89PNG"), ("screenshot-2.png", b"\x89PNG")]
    {
        assert!(fs::read(folder.game().join("captures").join(file)).unwrap().starts_with(magic));
    }
}

#[test]
fn a_file_in_a_new_folder_is_built_when_it_is_renamed_into_place() {
    let folder = Folder::new("");
    let (watcher, _) = Watcher::start(&folder.game()).unwrap();
    for source in ["return 1", "return 2"] {
        folder.write("lib/.draft", source);
        fs::rename(folder.game().join("lib/.draft"), folder.game().join("lib/one.lua")).unwrap();
        let deadline = Instant::now() + Duration::from_secs(30);
        let has_it =
            |build: Build| build.cart.unwrap().sources.get("lib/one.lua").is_some_and(|s| s == source.as_bytes());
        while !watcher.latest().is_some_and(has_it) {
            assert!(Instant::now() < deadline, "{source:?} was never built");
            std::thread::sleep(Duration::from_millis(5));
        }
    }
}
