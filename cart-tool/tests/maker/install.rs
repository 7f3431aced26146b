//! `install` and `run --retroarch`, with a text file for the core and a script for RetroArch.

use std::fs;
use std::os::unix::fs::symlink;

use crate::{CART_TOOL, Home, assert_has, in_repository, printed};

const NATIVE: &str = ".config/retroarch";
const FLATPAK: &str = ".var/app/org.libretro.RetroArch/config/retroarch";
const INSTALL: &str = "install --core core.so";

fn home_with(folder: &str, settings: &str) -> Home {
    let home = Home::new();
    home.write("core.so", "the core").write(&format!("{folder}/retroarch.cfg"), settings);
    home
}

#[track_caller]
fn assert_installed(home: &Home, cores: &str, info: &str) {
    assert_eq!(home.text(&format!("{cores}/everett_libretro.so")), "the core");
    let original = fs::read_to_string(in_repository("retroarch/everett_libretro.info")).unwrap();
    assert_eq!(home.text(&format!("{info}/everett_libretro.info")), original);
}

#[test]
fn the_files_go_where_each_retroarch_says_however_its_settings_were_saved() {
    let settings = "\u{FEFF}libretro_directory=\"~/my cores/\"\r\n# libretro_info_path = \"no\"\r\n\
                    libretro_info_path = :/info # mine\r\nlibretro_directory = \"later\"\r\n";
    let home = home_with(NATIVE, settings);
    home.write(&format!("{FLATPAK}/retroarch.cfg"), "libretro_directory = \"default\"");
    home.write(&format!("{NATIVE}/info/core_info.cache"), "");
    assert_has(&home.succeeds("", INSTALL), &["Installed", "my cores/everett_libretro.so"]);
    assert_installed(&home, "my cores", &format!("{NATIVE}/info"));
    assert_installed(&home, &format!("{FLATPAK}/cores"), &format!("{FLATPAK}/cores"));
    assert!(home.path(&format!("{NATIVE}/info/core_info.refresh")).exists());
    assert_eq!(home.text(&format!("{NATIVE}/retroarch.cfg")), settings);
    assert_eq!(home.succeeds("", INSTALL).matches("is up to date").count(), 4);
}

#[test]
fn a_named_folder_takes_both_files_unless_its_settings_say_where() {
    let home = home_with("usb", "libretro_directory = \":\\cores\"\nlibretro_info_path = \":\\info\"");
    home.succeeds("", &format!("{INSTALL} usb"));
    assert_installed(&home, "usb/cores", "usb/info");
    home.succeeds("", &format!("{INSTALL} plain"));
    assert_installed(&home, "plain", "plain");
    home.fails(INSTALL, &["found no retroarch.cfg"]);
}

#[test]
fn a_folder_that_cannot_be_written_gets_a_command_that_finishes_the_job() {
    // Permissions would not stop root, who may be running the tests.
    let home = home_with(NATIVE, "libretro_info_path = \"~/it's/info\"");
    home.write("it's", "in the way");
    let message = printed(home.command(CART_TOOL).args(INSTALL.split(' ')), 1);
    fs::remove_file(home.path("it's")).unwrap();
    let script = format!("sudo() {{ \"$@\"; }}\n{}", message.lines().last().unwrap());
    printed(home.command("/bin/sh").env("PATH", std::env::var_os("PATH").unwrap()).args(["-c", &script]), 0);
    assert_installed(&home, &format!("{NATIVE}/cores"), "it's/info");
}

#[test]
fn a_folder_inside_the_flatpak_gets_the_setting_to_change() {
    let home = home_with(FLATPAK, "libretro_info_path = \"/app/share/libretro/info\"");
    home.fails(INSTALL, &["Installed", "inside the Flatpak", "Settings > Directory > Core Info"]);
}

#[test]
fn run_gives_retroarch_the_core_beside_it_and_settings_that_are_not_saved() {
    let home = home_with(NATIVE, "mine");
    home.succeeds("", "new game");
    fs::create_dir(home.path("bin")).unwrap();
    fs::hard_link(CART_TOOL, home.path("bin/cart-tool")).unwrap();
    let run = |status| printed(home.command(home.path("bin/cart-tool")).args(["run", "game", "--retroarch"]), status);
    assert_has(&run(1), &["RetroArch is not installed"]);
    symlink("/bin/echo", home.path("bin/retroarch")).unwrap();
    assert_has(&run(1), &["the core is not beside cart-tool"]);

    home.write("bin/libeverett_libretro.so", "the core");
    let own = ".local/share/everett/retroarch";
    assert_has(&run(0), &["--appendconfig", "play.cfg -L ", &format!("{own}/everett_libretro.so "), ".cart"]);
    assert_installed(&home, own, own);
    assert_has(&home.text(&format!("{own}/play.cfg")), &["config_save_on_exit = \"false\"", "rewind_buffer_size"]);

    // RetroArch names a save after its cart.
    let first = run(0);
    home.write("game/cart.toml", home.text("game/cart.toml").replace("title = \"", "title = \"Super "));
    assert_eq!(run(0), first);
    home.succeeds("", "new other/game");
    assert_ne!(printed(home.command(home.path("bin/cart-tool")).args(["run", "other/game", "--retroarch"]), 0), first);
}
