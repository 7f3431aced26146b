//! Lone scripts, as `cart-tool exec` runs them.

use std::fs;
use std::sync::Arc;

use everett_console::{Console, Input, Script, Status};

use crate::player::Player;

fn script(source: &[u8], arguments: &[&str]) -> Player {
    let read_file = |path: &str| (path == "lib/broken.lua").then(|| b"\nlocal x = nil + 1".to_vec());
    let script = Script {
        name: "job.lua".into(),
        source: source.into(),
        arguments: arguments.iter().map(|&argument| argument.into()).collect(),
        read_file: Arc::new(read_file),
        library: everett_library::whole(),
    };
    Player { console: Console::for_script(script).unwrap(), output: String::new() }
}

#[test]
fn the_reference_scripts_print_what_the_reference_does() {
    for name in ["blocking", "order", "reads", "sharing", "worlds"] {
        let read = |extension| fs::read(format!("tests/scripts/{name}.{extension}")).unwrap();
        assert_eq!(script(&read("lua"), &[]).printed().as_bytes(), read("out"), "{name}");
    }
}

#[test]
fn a_script_gets_its_arguments_and_prints_no_result() {
    let printed = script(b"print(select('#', ...), arg[0], #arg, arg[2], ...) return 5", &["a", "b c"]).printed();
    assert_eq!(printed, "2\tjob.lua\t2\tb c\ta\tb c\n");
}

#[test]
fn an_error_in_a_required_file_shows_its_line() {
    let report = script(b"require('lib.broken')", &[]).report();
    assert!(report.starts_with("lib/broken.lua:2: ") && report.contains("| local x = nil + 1"), "{report}");
}

#[test]
fn a_script_has_no_time_limit_and_prints_as_it_goes() {
    // Compiling a comment costs many steps and little time.
    let mut player = script(b"print('started') while true do load(('-'):rep(100000)) end", &[]);
    for _ in 0..=everett_console::limits::MAX_TICKS_PER_FRAME {
        assert!(!player.tick(Input::default()));
    }
    assert_eq!((player.console.status(), player.output.as_str()), (&Status::Running, "started\n"));
    assert_eq!(player.console.statistics().lua_capacity, 256 << 20);
}
