use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use super::editor::Editor;
use super::{TRAPPED, failed_state};
use crate::{CART_TOOL, Game, assert_has, in_repository};

const MAIN: &str = "game/main.lua";

fn names(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|item| item["name"].as_str().unwrap()).collect()
}

#[test]
fn an_editor_goes_from_an_error_back_to_its_cause() {
    let game = Game::new(TRAPPED);
    let mut editor = Editor::launch(&game, json!({}));
    let placed = editor.set_breakpoints(
        MAIN,
        json!([{ "line": 11, "condition": "turn % 4 == 0", "hitCondition": "2" }, { "line": 99 }]),
    );
    assert_eq!((&placed[0]["verified"], &placed[1]["verified"]), (&true.into(), &false.into()));
    assert_eq!(editor.go("configurationDone"), "breakpoint 11");
    assert_eq!(editor.stop["hitBreakpointIds"], json!([placed[0]["id"]]));
    assert_eq!(
        (editor.output().as_str(), editor.top()["source"]["path"].as_str()),
        ("0\n1\n2\n3\n", game.path(MAIN).to_str())
    );
    assert_eq!(names(&editor.ask("threads", json!({}))["threads"]), ["main (pid 1)", "trap (pid 2, asleep)"]);
    assert_eq!([editor.go("next"), editor.go("stepIn"), editor.go("stepBack")], ["step 12", "step 13", "step 12"]);

    assert_eq!(editor.go("continue"), "exception 13");
    assert_has(
        editor.ask("exceptionInfo", json!({ "threadId": 1 }))["description"].as_str().unwrap(),
        &["attempt to index"],
    );
    let frame = editor.top()["id"].take();
    let scopes = editor.ask("scopes", json!({ "frameId": frame }))["scopes"].take();
    assert_eq!(names(&scopes), ["Locals", "Keys", "Mailbox"]);
    let locals =
        editor.ask("variables", json!({ "variablesReference": scopes[0]["variablesReference"] }))["variables"].take();
    assert_eq!(names(&locals), ["hero", "grid", "trap", "turn"]);

    let bag = editor.evaluate("hero.bag");
    assert_eq!(bag["indexedVariables"], 2);
    for (mut page, expected) in
        [(json!({ "filter": "indexed", "start": 1, "count": 9 }), "[2]"), (json!({ "filter": "named" }), "size")]
    {
        page["variablesReference"] = bag["variablesReference"].clone();
        assert_eq!(names(&editor.ask("variables", page)["variables"]), [expected]);
    }

    let info = editor
        .ask("dataBreakpointInfo", json!({ "variablesReference": locals[0]["variablesReference"], "name": "row" }));
    let set =
        editor.ask("setDataBreakpoints", json!({ "breakpoints": [{ "dataId": info["dataId"] }, { "dataId": "old" }] }));
    assert_eq!((&set["breakpoints"][0]["verified"], &set["breakpoints"][1]["verified"]), (&true.into(), &false.into()));
    assert_eq!(editor.go("reverseContinue"), "data breakpoint 5");
    assert_has(&editor.output(), &["row changes from 1 to 2"]);
    assert_eq!(editor.evaluate("victim.row, os.frame()")["result"], "1, 10");
    assert_eq!(editor.go("reverseContinue"), "breakpoint 11");

    editor.evaluate(":pixel 3 1");
    assert_eq!((editor.stopped().as_str(), &editor.evaluate("turn")["result"]), ("goto 12", &"3".into()));
    editor.ask("disconnect", json!({}));
    assert!(editor.server.wait().unwrap().success());
}

#[test]
fn breakpoints_may_come_before_the_launch_and_lines_may_count_from_0() {
    let game = Game::new("");
    std::fs::remove_file(game.path(MAIN)).unwrap();
    game.write("game/main.LUA", format!("\u{feff}{}", TRAPPED.replace('\n', "\r\n")));
    let mut editor = Editor::connect(&game, json!({ "adapterID": "everett", "linesStartAt1": false }));
    let placed = editor.set_breakpoints("game/main.LUA", json!([{ "line": 4 }]));
    editor.ask("configurationDone", Value::Null);
    assert_has(&editor.try_ask("launch", json!({ "game": "nowhere" })).unwrap_err(), &["nowhere"]);
    assert_has(&editor.try_ask("launch", json!({})).unwrap_err(), &["missing field `game`"]);
    editor.ask("launch", json!({ "game": "game", "frames": 20 }));
    assert_eq!(editor.event("breakpoint")["breakpoint"], json!({ "id": placed[0]["id"], "verified": true, "line": 4 }));
    assert_eq!(editor.stopped(), "breakpoint 4");
    assert_eq!(editor.top()["source"]["path"].as_str(), game.path("game/main.LUA").to_str());
    assert_has(&editor.output(), &["so the game plays headless"]);

    assert_eq!(editor.go("continue"), "pause 13");
    editor.ask("continue", json!({ "threadId": 1 }));
    assert_eq!(editor.event("exited")["exitCode"], 0);
    editor.event("terminated");
}

#[test]
fn a_player_s_state_opens_at_its_error_even_with_only_the_cart() {
    let game = Game::new(TRAPPED);
    game.write("failed.state", failed_state(&game)).succeeds("build game -o game.cart");
    let mut editor = Editor::launch(&game, json!({ "game": "game.cart", "state": "failed.state" }));
    assert_eq!(editor.go("configurationDone"), "exception 13");
    let source = editor.top()["source"].take();
    assert_eq!(editor.ask("source", json!({ "sourceReference": source["sourceReference"] }))["content"], TRAPPED);
    editor.ask("setBreakpoints", json!({ "source": source, "breakpoints": [{ "line": 5 }] }));
    assert_eq!(editor.go("reverseContinue"), "breakpoint 5");
}

#[test]
fn a_long_search_reports_its_progress_and_can_be_cancelled() {
    let game = Game::new("while true do\nos.write()\nend");
    let mut editor = Editor::connect(&game, json!({ "adapterID": "everett", "supportsProgressReporting": true }));
    editor.ask("launch", json!({ "game": "game", "headless": true, "frames": 1u64 << 40, "stopOnEntry": true }));
    assert_eq!(editor.go("configurationDone"), "entry null");
    assert_eq!(editor.go("stepIn"), "step 2");
    editor.ask("continue", json!({ "threadId": editor.stop["threadId"] }));
    let progress = editor.event("progressStart");
    assert_has(&editor.try_ask("evaluate", json!({ "expression": "1" })).unwrap_err(), &["is running"]);
    editor.ask("cancel", json!({ "progressId": progress["progressId"] }));
    assert_eq!(editor.stopped(), "pause 2");
    editor.event("progressEnd");
}

#[test]
fn mangled_requests_are_refused_and_the_server_goes_on() {
    let (game, mut random) = (Game::new(TRAPPED), fastrand::Rng::with_seed(7));
    let mut editor = Editor::launch(&game, json!({}));
    editor.go("configurationDone");
    let commands = [
        "stackTrace",
        "scopes",
        "variables",
        "evaluate",
        "source",
        "setBreakpoints",
        "dataBreakpointInfo",
        "next",
        "goto",
    ];
    let fields =
        ["threadId", "frameId", "variablesReference", "start", "count", "levels", "startFrame", "sourceReference"];
    let texts = [
        "hero",
        ":go 99999999999999999:9",
        ":go 3:1",
        ":go 3:77777",
        ":pixel 0 0",
        ":who grid[1]",
        ":next turn",
        ":in",
        ":é",
        "os.exit()",
    ];
    let mut answered = 0;
    for _ in 0..600 {
        let line =
            json!({ "line": random.choice([0, 5, 11, u32::MAX]), "logMessage": random.choice(["{turn}", "{", ""]) });
        let text = random.choice(texts);
        let mut arguments =
            json!({ "expression": text, "name": text, "source": { "path": MAIN }, "breakpoints": [line] });
        for field in fields {
            let values =
                [json!(0), json!(1), json!(1), json!(1), json!(2), json!(u64::MAX), editor.stop["threadId"].clone()];
            arguments[field] = if random.u8(..40) == 0 { json!("x") } else { random.choice(values).unwrap() };
        }
        answered += usize::from(editor.try_ask(random.choice(commands).unwrap(), arguments).is_ok());
    }
    assert!((60..540).contains(&answered), "{answered}");
}

#[test]
fn input_that_is_not_the_protocol_gets_an_error() {
    let valid = b"content-length:  2\r\nContent-Type: json\r\n\r\n{}";
    assert_eq!(cart_tool::debug::read_message(&mut &valid[..]).unwrap(), Some(json!({})));
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..20_000 {
        let mut bytes = valid.to_vec();
        (0..3).for_each(|_| bytes[random.usize(..valid.len())] = random.choice(*b"09:\r\n \xFF{").unwrap());
        _ = cart_tool::debug::read_message(&mut &bytes[..random.usize(..=valid.len())]);
    }
    for (input, why) in [("hello\n", "for an editor to start"), ("Content-Length: 99999999999\r\n\r\n", "the limit is")]
    {
        let mut server =
            Command::new(CART_TOOL).arg("debug").stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        server.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = server.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert_has(&String::from_utf8_lossy(&output.stderr), &[why]);
    }
}

#[test]
#[ignore = "needs Neovim on the PATH, and NVIM_DAP to name a checkout of nvim-dap"]
fn neovim_debugs_a_new_game_with_the_manual_s_settings() {
    let (game, page) = (Game::new(""), std::fs::read_to_string(in_repository("docs/debugging.md")).unwrap());
    let settings = page.split("```").find(|block| block.contains("dap.adapters")).unwrap().split_once('\n').unwrap().1;
    game.write("init.lua", settings.replace("\"cart-tool\"", &format!("{CART_TOOL:?}"))).succeeds("new coins");
    let plugin = format!("set runtimepath+={}", std::env::var("NVIM_DAP").unwrap());
    let mut neovim = Command::new("nvim");
    neovim.args(["--headless", "-i", "NONE", "--cmd", &plugin, "-u", "init.lua", "-l"]).env("HOME", game.path(""));
    let printed = game.ends_with_status(neovim.arg(in_repository("cart-tool/tests/play/debug/neovim.lua")), 0);
    assert_has(&printed.stderr, &["Neovim is done"]);
}
