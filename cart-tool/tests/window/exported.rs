//! `export --linux` and `--windows`, and the program that comes of it.

use std::fs;
use std::process::{Command, Output};

use everett_storage::bundle::{Bundle, ICON_SIDE};

use crate::stage::{Folder, Stage};
use crate::{RED, counter, wait_for_color};

fn stderr(output: Output) -> String {
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[track_caller]
fn succeed(mut command: Command) {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

#[test]
fn an_exported_game_has_its_icon_draws_as_run_does_and_replaces_only_an_export() {
    let folder = Folder::new("while true do gfx.text('frame ' .. os.frame(), 9, 9) os.wait(1) end");
    fs::create_dir(folder.path("game/art")).unwrap();
    let two_by_one = cart_tool::capture::rgb_png(2, 1, &[255, 0, 0, 0, 0, 255]).unwrap();
    fs::write(folder.path("game/art/icon.png"), two_by_one).unwrap();
    (0..2).for_each(|_| succeed(folder.cart_tool("export game --linux")));

    let icon = Bundle::read(&folder.path("game.x86_64")).unwrap().unwrap().icon;
    let corners = [0, ICON_SIDE - 1, ICON_SIDE * ICON_SIDE - 1].map(|index| icon.as_chunks::<4>().0[index]);
    assert_eq!(corners, [[255, 0, 0, 255], [0, 0, 255, 255], [0; 4]]);

    succeed(folder.program(folder.path("game.x86_64"), "--headless --frames 7 --png exported.png"));
    succeed(folder.cart_tool("run game --frames 7 --png run.png"));
    assert!(fs::read(folder.path("exported.png")).unwrap() == fs::read(folder.path("run.png")).unwrap());

    let licences = folder.program(folder.path("game.x86_64"), "--licenses").output().unwrap().stdout;
    let licences = String::from_utf8(licences).unwrap();
    for text in ["Permission is hereby granted", "winit-", "Apache License", "Mozilla Public License"] {
        assert!(licences.contains(text), "{text}");
    }

    for (args, reason) in [
        ("--linux -o game/main.lua", "is not an exported game"),
        ("--linux -o game.exe", "taken for a Windows program"),
        ("--windows", "needs the player for Windows beside cart-tool"),
    ] {
        let message = stderr(folder.cart_tool(&format!("export game {args}")).output().unwrap());
        assert!(message.contains(reason), "{message}");
    }
    let bare = folder.program(env!("CARGO_BIN_EXE_everett-player"), "--headless").output().unwrap();
    assert!(stderr(bare).contains("has no game in it"));
}

#[test]
fn it_waits_without_the_focus_and_after_a_state_is_loaded() {
    let folder = Folder::new(&counter(RED));
    succeed(folder.cart_tool("export game --linux"));
    let stage = Stage::open(&folder, folder.program(folder.path("game.x86_64"), ""));
    // Of the lines at the foot of the picture, only the reason for a wait is gold.
    let is_waiting = || (0..40).any(|x| stage.pixel(4 + x, 492) == 0xF5_B335);
    stage.xdotool("key Right");
    wait_for_color(&stage, RED + 1);
    stage.xdotool(&format!("windowunmap --sync {}", stage.window));
    stage.xdotool(&format!("windowmap --sync {}", stage.window));
    stage.wait_until("it waits for the focus", is_waiting);
    stage.xdotool(&format!("windowfocus --sync {}", stage.window));
    stage.wait_until("it goes on", || !is_waiting());

    stage.xdotool("key F2 key Right");
    wait_for_color(&stage, RED + 2);
    stage.xdotool("key F4");
    wait_for_color(&stage, RED + 1);
    stage.wait_until("it waits for a press", is_waiting);
    stage.xdotool("key Right");
    wait_for_color(&stage, RED + 2);
    stage.quit();
}

#[test]
fn it_has_a_menu_and_no_makers_keys_and_keeps_its_save_and_settings_when_it_is_moved() {
    let folder = Folder::new(&counter(RED));
    succeed(folder.cart_tool("export game --linux"));
    let stage = Stage::open(&folder, folder.program(folder.path("game.x86_64"), ""));
    stage.xdotool("key Right");
    wait_for_color(&stage, RED + 1);
    stage.xdotool("key F5 key Tab key F8 key Right");
    wait_for_color(&stage, RED + 2);
    stage.xdotool("key x sleep 0.3 key Escape key Down key Left key Left key Down key Down key Return key Escape");
    let has_scan_lines = |stage: &Stage| stage.pixel(600, 400) >> 16 == 0xFF && stage.pixel(600, 401) >> 16 < 0xA0;
    stage.wait_until("the CRT look", || has_scan_lines(&stage));
    stage.xdotool("key F11 key Escape key Up key Return");
    assert_eq!(stage.exit_status(), Some(0));

    let file = fs::read_dir(folder.path("home/everett/settings")).unwrap().next().unwrap().unwrap().path();
    let settings: serde_json::Value = serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
    assert_eq!(settings, serde_json::json!({ "fullscreen": true, "volume": 8, "crt": true }));

    // The maker's own window finds the same save and settings, and draws the CRT look through GL.
    fs::write(&file, r#"{ "crt": true }"#).unwrap();
    fs::rename(folder.path("game.x86_64"), folder.path("moved")).unwrap();
    for player in [folder.program(folder.path("moved"), ""), folder.cart_tool("run game --renderer gl")] {
        let stage = Stage::open(&folder, player);
        stage.wait_until("the CRT look, and the saved count", || {
            has_scan_lines(&stage) && stage.pixel(600, 400) & 255 == 2
        });
        stage.quit();
    }
}
