//! Real keys, with Game Focus.

use everett_tests::carts;
use everett_tests::retroarch::{Desktop, Home, Running};

fn home() -> Home {
    Home::new(&carts::echo()).with("input_auto_game_focus", "2").with("vrr_runloop_enable", "true")
}

fn focus(desktop: &Desktop, retroarch: &mut Running) {
    retroarch.wait_for_text("[Everett] seed");
    desktop.xdotool("search --sync --onlyvisible --name ^RetroArch windowfocus --sync sleep 0.5");
}

#[test]
fn keys_that_are_hotkeys_type_with_either_kind_of_run_ahead() {
    for (run_ahead, second_instance) in [("false", "false"), ("true", "false"), ("true", "true")] {
        let home = home().with("run_ahead_enabled", run_ahead).with("run_ahead_secondary_instance", second_instance);
        let (desktop, home) = (Desktop::start(), home.with("run_ahead_frames", "2"));
        let mut retroarch = home.launch(&desktop, &["game.cart"]);
        focus(&desktop, &mut retroarch);
        desktop.xdotool("key --delay 60 f p p h e BackSpace Return");
        retroarch.wait_for_text("[Everett] line fpph");
    }
}

/// See `netplay.rs` for why a state that the client loads means that the peers have fallen out of step.
#[test]
fn typing_at_a_netplay_host_leaves_the_peers_in_step() {
    let (desktop, homes, arguments) =
        (Desktop::start(), [home(), home()], ["--port=55435", "--check-frames=10", "game.cart"]);
    let mut host = homes[0].launch(&desktop, &[&["--host"], &arguments[..]].concat());
    focus(&desktop, &mut host);
    desktop.xdotool("getwindowfocus set_window --name host");
    let mut client = homes[1].launch(&desktop, &[&["--connect=127.0.0.1"], &arguments[..]].concat());
    client.wait_for_text("You have joined as player 2");
    host.wait_for_text("netplay carries no text");
    desktop.xdotool("sleep 1 search --name ^host$ windowfocus --sync key --delay 60 c v b sleep 2");
    host.send("QUIT");
    let (host_log, client_log) = (host.finish(), client.quit());
    let after_joining = client_log.split_once("You have joined").unwrap().1;
    assert!(
        !host_log.contains("[Everett] down") && after_joining.matches("loaded the state").count() <= 1,
        "{client_log}"
    );
}
