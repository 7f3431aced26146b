use std::fs::{self, File};

use crate::stage::{Folder, Stage};

fn open(folder: &Folder) -> Stage<'_> {
    folder.save("cart.toml", include_str!("../../../tests/carts/echo/cart.toml"));
    let mut player = folder.cart_tool("run game --renderer software");
    player.env("LC_ALL", "C.UTF-8").stdout(File::create(folder.path("stdout")).unwrap());
    let stage = Stage::open_titled(folder, player, "Echo");
    expect(&stage, folder, "seed");
    stage
}

#[track_caller]
fn expect(stage: &Stage, folder: &Folder, line: &str) {
    let printed = || fs::read_to_string(folder.path("stdout")).unwrap();
    stage.wait_until(&format!("{line:?}, after:\n{}", printed()), || printed().lines().any(|it| it.starts_with(line)));
}

/// The numbers are X's codes for places: 24 to 35 is the top row of letters, and 52 starts the bottom one.
#[test]
fn text_follows_the_layout_and_keys_their_places_and_a_kept_test_has_them_all() {
    let folder = Folder::new(include_str!("../../../tests/carts/echo/main.lua"));
    let stage = open(&folder);
    for (layout, keys, line) in [
        ("us", "33 27 41 41 60 22 Return", "line prff"),
        ("de", "29 34 21 26 keydown 108 key 24 keyup 108 key Return", "line züé@"),
        ("fr", "24 25 34 26 11 Return", "line azêé"),
        ("ru", "keydown 50 key 25 keyup 50 key 38 Return", "line Цф"),
    ] {
        stage.set_layout(layout);
        stage.xdotool(&format!("sleep 0.2 key --delay 1 {keys}"));
        expect(&stage, &folder, line);
    }
    expect(&stage, &folder, "down w");
    stage.set_layout("us");
    stage.xdotool("sleep 0.2 keydown b sleep 1.5 keyup b key Return");
    expect(&stage, &folder, "line bbb");

    let _clipboard = stage.copy("A5P0-é\n");
    stage.xdotool("key ctrl+v key Return mousemove 99 99 click 5 key j");
    ["line A5P0-é", "wheel -1", "sticks 0.0 0.0 -1.0 0.0"].into_iter().for_each(|line| expect(&stage, &folder, line));

    stage.xdotool("keydown c");
    expect(&stage, &folder, "down c");
    stage.xdotool("search --maxdepth 0 --name .* windowfocus");
    expect(&stage, &folder, "up c");
    stage.xdotool(&format!("keyup c windowfocus --sync {} key F7", stage.window));
    stage.wait_until("a test", || stage.stderr().contains("wrote"));
    stage.quit();

    let replayed = folder.cart_tool("run game --headless --input game/tests/play-1.input").output().unwrap();
    let played = fs::read_to_string(folder.path("stdout")).unwrap();
    // The play went on to the Ctrl of Ctrl+Q.
    let replayed = String::from_utf8(replayed.stdout).unwrap();
    assert!(replayed.ends_with("up c\n") && played.starts_with(&replayed), "{replayed}");
}

#[test]
fn a_key_that_the_player_chooses_is_in_the_legend_and_is_kept_and_each_launch_has_its_seed() {
    let folder = Folder::new(include_str!("../../../tests/carts/echo/main.lua"));
    let legend = |stage: &Stage| Vec::from_iter((100..500).step_by(2).map(|x| stage.pixel(x, 516)));
    let stage = open(&folder);
    stage.wait_until("the legend", || legend(&stage).iter().any(|&pixel| pixel != 0));
    let before = legend(&stage);
    stage.xdotool("key F1 Down Down Down Down Return space Escape");
    stage.wait_until("the new legend", || legend(&stage) != before);
    stage.quit();
    let first = fs::read_to_string(folder.path("stdout")).unwrap();

    let stage = open(&folder);
    stage.xdotool("key x Return space");
    expect(&stage, &folder, "up space");
    let second = fs::read_to_string(folder.path("stdout")).unwrap();
    assert!(second.matches("button a").count() == 1 && second.find("button a") > second.find("line x"), "{second}");
    assert_ne!(first.lines().next(), second.lines().next());
}
