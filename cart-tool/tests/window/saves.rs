use std::fs;
use std::path::PathBuf;

use crate::stage::{Folder, Stage};
use crate::{INK, RED, counter, wait_for_color};

fn open(folder: &Folder) -> Stage<'_> {
    Stage::open(folder, folder.cart_tool("run game --renderer software"))
}

fn count_and_save(stage: &Stage, count: u32) {
    stage.xdotool("key Right");
    wait_for_color(stage, RED + count);
    stage.xdotool("key x");
}

fn file_in(folder: PathBuf, extension: &str) -> Option<PathBuf> {
    fs::read_dir(folder)
        .ok()?
        .map(|file| file.unwrap().path())
        .find(|path| path.extension() == Some(extension.as_ref()))
}

/// Picks a choice by its number. A question takes no key until none has been pressed for a moment.
fn answer(stage: &Stage, choice: usize) {
    stage.wait_until("a question", || stage.pixel(2, 2) == INK);
    let changes_the_screen = |keys| {
        let before = stage.screen();
        stage.xdotool(keys);
        stage.screen() != before
    };
    stage.wait_until("the first choice", || {
        stage.xdotool("sleep 1");
        changes_the_screen("key Down sleep 0.4")
    });
    for _ in 1..choice {
        let before = stage.screen();
        stage.xdotool("key Down");
        stage.wait_until("the next choice", || stage.screen() != before);
    }
    stage.xdotool("key Return");
}

#[test]
fn an_older_state_asks_before_it_replaces_the_save_and_a_damaged_save_has_a_way_out() {
    let folder = Folder::new(&counter(RED));
    let stage = open(&folder);
    wait_for_color(&stage, RED);
    stage.xdotool("key F2");
    (1..=3).for_each(|count| count_and_save(&stage, count));
    stage.xdotool("sleep 0.2 key F4");
    wait_for_color(&stage, RED);
    count_and_save(&stage, 1);
    answer(&stage, 2);
    wait_for_color(&stage, RED + 3);
    stage.terminate();
    assert_eq!(stage.exit_status(), Some(0));

    let srm = file_in(folder.path("home/everett/saves"), "srm").unwrap();
    assert_eq!(fs::read(srm.with_extension("backups").join("1.srm")).unwrap()[..6], *b"EVS\x01\x03\x01");
    fs::write(&srm, b"EVS\x01\x03").unwrap();
    let stage = open(&folder);
    answer(&stage, 1);
    wait_for_color(&stage, RED + 3);
    stage.quit();
}

#[test]
fn a_save_that_cannot_be_written_is_tried_again_and_otherwise_fails_the_exit_and_leaves_a_copy() {
    // A file in the folder's place stops even root.
    let folder = Folder::new(&counter(RED));
    let saves = folder.path("home/everett/saves");
    everett_storage::write_atomically(&saves, b"").unwrap();
    let stage = open(&folder);
    count_and_save(&stage, 1);
    stage.wait_until("the failure", || stage.stderr().contains("will be tried again"));
    stage.wait_until("its label", || stage.pixel(1, 481) != RED + 1 && stage.pixel(1, 461) != RED + 1);
    fs::remove_file(&saves).unwrap();
    stage.wait_until("the retry", || stage.stderr().contains("has now been written"));

    fs::rename(&saves, folder.path("moved")).unwrap();
    fs::write(&saves, b"").unwrap();
    count_and_save(&stage, 2);
    stage.wait_until("the failure", || stage.stderr().matches("will be tried again").count() == 2);
    stage.xdotool("key ctrl+q");
    answer(&stage, 2);
    assert_eq!(stage.exit_status(), Some(1));
    assert_eq!(fs::read(file_in(folder.path(""), "srm").unwrap()).unwrap()[..6], *b"EVS\x01\x03\x02");
}
