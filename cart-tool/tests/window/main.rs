//! `cart-tool run` in a real window, with real keys.

#![cfg(all(target_os = "linux", feature = "window"))]

mod exported;
mod keyboard;
mod saves;
mod stage;

use std::fs;
use std::path::Path;

use stage::{Folder, Stage};

const RED: u32 = 0xFF_0000;
const GREEN: u32 = 0x00_FF00;
const BLUE: u32 = 0x00_00FF;
const WHITE: u32 = 0xFF_FFFF;
/// The error screen's background.
const INK: u32 = 0x10_142B;

/// Counts presses of Right, and shows the count in the blue of its background, beside `color`. So one pixel tells which
/// code is running and where the player is, however many frames have passed.
fn counter(color: u32) -> String {
    format!(
        "local presses = save.read() or 0
        while true do
          local pad, mouse = os.read1('controller'), os.read1('mouse')
          if pad.pressed.right then presses = presses + 1 end
          if pad.pressed.a then save.write(presses) end
          if mouse.left then gfx.rect(mouse.x, mouse.y, 1, 1, 0xFFFFFF) end
          gfx.clear({color} + presses)
          gfx.rect(0, 0, 1, 1, 0x0000FF)
          os.wait(1)
        end"
    )
}

#[track_caller]
fn wait_for_color(stage: &Stage, color: u32) {
    stage.wait_until(&format!("{color:06x}"), || stage.pixel(600, 400) == color);
}

#[test]
fn a_maker_plays_edits_breaks_mends_and_rewinds() {
    let folder = Folder::new(&counter(RED));
    let stage = Stage::open(&folder, folder.cart_tool("run game --renderer gl"));
    wait_for_color(&stage, RED);
    assert_eq!([stage.pixel(1, 1), stage.pixel(2, 2)], [BLUE, RED]);
    stage.xdotool("key Right");
    wait_for_color(&stage, RED + 1);

    folder.save("main.lua", &counter(GREEN));
    wait_for_color(&stage, GREEN + 1);

    for (broken, report) in [("while do", "main.lua:1"), ("os.wait(1) error('at run time')", "at run time")] {
        folder.save("main.lua", broken);
        stage.wait_until(report, || stage.stderr().contains(report));
        wait_for_color(&stage, INK);
    }
    folder.save("main.lua", &counter(RED + GREEN));
    wait_for_color(&stage, RED + GREEN + 1);

    stage.xdotool("key F7 key F8");
    stage.wait_until("a test and a screenshot", || stage.stderr().matches("wrote").count() == 2);
    stage.xdotool("keydown r");
    wait_for_color(&stage, RED + GREEN);
    stage.xdotool("keyup r");
    stage.quit();

    assert!(fs::read_to_string(folder.path("game/tests/play-1.input")).unwrap().contains("1 right"));
    let tested = folder.cart_tool("test game").output().unwrap();
    assert!(tested.status.success(), "{tested:?}");
}

#[test]
fn with_no_gl_the_window_scales_takes_the_mouse_and_keeps_its_save() {
    let folder = Folder::new(&counter(RED));
    let open = || {
        let mut player = folder.cart_tool("run game");
        player.env("__EGL_VENDOR_LIBRARY_FILENAMES", "/dev/null");
        Stage::open(&folder, player)
    };
    let stage = open();
    assert!(stage.stderr().contains("drawing in software"));
    stage.xdotool("key Right");
    wait_for_color(&stage, RED + 1);
    stage.xdotool("key x");

    // A scale of 2, with 100 pixels to spare on each side and 50 above and below.
    stage.xdotool(&format!("windowsize --sync {} 1096 604", stage.window));
    let corner = || [(99, 49), (100, 50), (101, 51), (102, 52)].map(|(x, y)| stage.pixel(x, y));
    stage.wait_until("the picture to be centred", || corner() == [0, BLUE, BLUE, RED + 1]);
    stage.xdotool("mousemove 301 251 mousedown 1");
    stage.wait_until("the mouse's dot", || stage.pixel(300, 250) == WHITE);
    stage.quit();

    wait_for_color(&open(), RED + 1);
}

#[test]
fn a_state_of_the_first_release_with_a_full_journal_loads_and_rewinding_stops_at_it() {
    let (folder, frozen) = (Folder::new(""), Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/frozen/v1/states"));
    fs::copy(frozen.join("clicker.cart"), folder.path("clicker.cart")).unwrap();
    let stage = Stage::open_titled(&folder, folder.cart_tool("run clicker.cart --renderer software"), "[Cc]licker");
    stage.xdotool("key p key F2");
    let slot = stage.wait_for("a state", || {
        let files = fs::read_dir(folder.path("home/everett/saves")).ok()?;
        files.map(|file| file.unwrap().path()).find(|path| path.extension().is_some_and(|end| end == "state"))
    });
    fs::copy(frozen.join("clicker-full-journal.state"), &slot).unwrap();
    let state = everett_storage::state_file::read(&slot).unwrap();
    let frame = everett_console::SavedState::parse(&state).unwrap().frame_count();

    stage.xdotool("key F4 sleep 0.1 key period sleep 0.1 keydown r sleep 0.5 keyup r");
    stage.wait_until("the state to be saved again as it was", || {
        stage.xdotool("key r key F2");
        stage.stderr().contains(&format!("saved the state at frame {frame}"))
    });
    stage.quit();
    const HEADER_BYTES: usize = 88;
    assert!(fs::read(slot).unwrap()[HEADER_BYTES..] == state[HEADER_BYTES..]);
}

#[test]
fn with_no_display_the_demo_becomes_a_gif() {
    let folder = Folder::new("while not os.read1('controller').b do os.wait(1) end return os.frame()");
    folder.save("tests/a.input", "3 1 b");
    folder.save("tests/demo.input", "7 1 b");
    let output = folder.cart_tool("run game").output().unwrap();
    assert_eq!((output.status.success(), &output.stdout[..]), (true, &b"7\n"[..]));
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert!(stderr.contains("no display") && stderr.contains("game/captures/demo-1.gif"), "{stderr}");
    assert!(fs::read(folder.path("game/captures/demo-1.gif")).unwrap().starts_with(b"GIF89a"));
}
