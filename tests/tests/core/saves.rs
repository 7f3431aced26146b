//! The save that the frontend sees and the backups beside it, under a frontend that has a folder for saves.

use std::ffi::CString;
use std::fs;

use everett_tests::carts;
use everett_tests::frontend::{Frontend, Host};
use libretro_rs::sys::*;
use tempfile::TempDir;

use crate::assert_told;

const SAVE: u32 = RETRO_MEMORY_SAVE_RAM;
/// Where the count is in save RAM, while it is under 64.
const COUNT: usize = 5;
const ROLLBACK: i32 = 1;
const NETPLAY: i32 = 3;

/// Counts the frames in which B is down, and reads the `.srm` as RetroArch does.
fn launch(folder: &TempDir) -> Frontend {
    let save_folder = CString::new(folder.path().to_str().unwrap()).ok();
    let mut host = Host::new(None);
    (host.save_folder, host.state_context) = (save_folder, Some(0));
    let lua = "if os.read1('controller').b then save.write((save.read() or 0) + 1) end print(save.read() or 0)";
    let frontend = Frontend::new(host).with_cart(&carts::each_frame(lua));
    frontend.write_memory(SAVE, 0, &fs::read(folder.path().join("game.srm")).unwrap_or_default());
    frontend
}

fn quit(frontend: Frontend, folder: &TempDir) -> u8 {
    let save = frontend.read_memory(SAVE);
    fs::write(folder.path().join("game.srm"), &save).unwrap();
    save[COUNT]
}

fn hold(frontend: &Frontend, button: u32, ticks: usize) {
    frontend.host().inputs.insert((0, RETRO_DEVICE_JOYPAD, button), 1);
    (0..ticks).for_each(|_| _ = frontend.run_hidden());
    frontend.host().inputs.clear();
    frontend.run_hidden();
}

fn count(frontend: &Frontend, frames: usize) {
    frontend.run_hidden();
    hold(frontend, RETRO_DEVICE_ID_JOYPAD_B, frames);
}

#[track_caller]
fn answer(frontend: &Frontend, question: &str, choice: usize) {
    (0..40).for_each(|_| _ = frontend.run_hidden());
    assert!(frontend.host().log.iter().any(|(_, line)| line.contains(question)), "{:?}", frontend.host().log);
    (0..choice).for_each(|_| hold(frontend, RETRO_DEVICE_ID_JOYPAD_DOWN, 1));
    hold(frontend, RETRO_DEVICE_ID_JOYPAD_START, 1);
}

fn backups(folder: &TempDir) -> Vec<Vec<u8>> {
    (1..9).filter_map(|number| fs::read(folder.path().join(format!("game.backups/{number}.srm"))).ok()).collect()
}

fn counts_in_backups(folder: &TempDir) -> Vec<u8> {
    backups(folder).iter().map(|save| save[COUNT]).collect()
}

#[test]
fn an_older_state_reaches_the_srm_only_if_the_player_says_so_and_the_loser_can_be_restored() {
    let folder = TempDir::new().unwrap();
    let frontend = launch(&folder);
    count(&frontend, 2);
    let state = frontend.state();
    count(&frontend, 48);
    assert!(frontend.unserialize(&state));
    assert_eq!((frontend.next_line(), frontend.read_memory(SAVE)[COUNT]), ("2".into(), 50));
    count(&frontend, 1);
    assert_eq!(frontend.read_memory(SAVE)[COUNT], 50);
    answer(&frontend, "does not follow", 3);
    count(&frontend, 1);
    assert_eq!((quit(frontend, &folder), counts_in_backups(&folder)), (4, vec![50]));

    let frontend = launch(&folder);
    frontend.run();
    frontend.host().set_option(c"everett_saves", c"show");
    answer(&frontend, "Your save", 1);
    answer(&frontend, "", 1);
    assert_eq!(frontend.next_line(), "50");
    assert_eq!((quit(frontend, &folder), counts_in_backups(&folder)), (50, vec![4]));
}

#[test]
fn a_second_instance_asks_and_one_that_never_saved_does_not_write_back_its_older_srm() {
    let folder = TempDir::new().unwrap();
    let [first, second, idle] = [(); 3].map(|()| launch(&folder));
    [&first, &second, &idle].iter().for_each(|frontend| _ = frontend.run());
    count(&first, 9);
    assert_eq!(quit(first, &folder), 9);
    count(&second, 1);
    second.memory(SAVE);
    answer(&second, "another window", 1);
    assert_eq!([quit(second, &folder), quit(idle, &folder)], [9, 9]);
    assert_eq!(counts_in_backups(&folder), [1]);
}

#[test]
fn run_ahead_takes_back_a_save_without_a_question_and_netplay_never_asks() {
    let folder = TempDir::new().unwrap();
    let frontend = launch(&folder);
    count(&frontend, 5);
    for (context, kept) in [(ROLLBACK, 0), (NETPLAY, 1)] {
        frontend.host().state_context = Some(context);
        let (state, before) = (frontend.state(), frontend.read_memory(SAVE)[COUNT]);
        count(&frontend, 3);
        assert!(frontend.unserialize(&state));
        count(&frontend, 1);
        assert_eq!((frontend.read_memory(SAVE)[COUNT], backups(&folder).len()), (before + 1, kept));
    }
}

#[test]
fn a_cheat_pokes_the_save_even_in_a_play_from_a_state() {
    let folder = TempDir::new().unwrap();
    let frontend = launch(&folder);
    count(&frontend, 1);
    let state = frontend.state();
    frontend.write_memory(SAVE, COUNT, &[40]);
    assert_eq!(frontend.next_line(), "40");
    assert_eq!(quit(frontend, &folder), 40);

    let frontend = launch(&folder);
    assert_eq!(frontend.next_line(), "40");
    assert!(frontend.unserialize(&state));
    frontend.write_memory(SAVE, COUNT, &[20]);
    assert_eq!((frontend.next_line(), frontend.read_memory(SAVE)[COUNT]), ("20".into(), 40));
}

#[test]
fn a_damaged_srm_is_named_and_kept_and_one_that_the_player_put_there_is_used() {
    for damaged in [b"EVS\x01\x03".to_vec(), [&b"EVS\x01\x63"[..], &[0; (32 << 10) - 5]].concat()] {
        let (folder, srm) = (TempDir::new().unwrap(), "game.srm");
        let frontend = launch(&folder);
        count(&frontend, 7);
        quit(frontend, &folder);
        fs::write(folder.path().join(srm), &damaged).unwrap();
        let frontend = launch(&folder);
        answer(&frontend, "game.srm cannot be used", 1);
        assert_eq!(frontend.next_line(), "7");
        let mut edited = frontend.read_memory(SAVE);
        drop(frontend);
        assert_eq!(backups(&folder), [damaged]);

        edited[COUNT] = 33;
        fs::write(folder.path().join(srm), edited).unwrap();
        let frontend = launch(&folder);
        assert_eq!(frontend.next_line(), "33");
        assert_told(&frontend, "The last save is a backup");
    }
}

#[test]
fn a_save_that_cannot_be_written_is_told_and_still_reaches_the_frontend() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("game.backups"), "").unwrap();
    let frontend = launch(&folder);
    count(&frontend, 3);
    assert_eq!(frontend.read_memory(SAVE)[COUNT], 3);
    frontend.run();
    assert_told(&frontend, "will be tried again");
}
