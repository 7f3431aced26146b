//! Follows the hunt in `docs/debugging.md`.
//!
//! A comment before each picture says what is done in the window. `UPDATE_PICTURES=1` draws them again.

use std::fs;

use cart_tool::renderer::Renderer;
use everett_player::Hud;
use serde_json::json;

use super::editor::Editor;
use super::window::Window;
use crate::{Game, in_repository};

/// What the editor shows for a line that is typed into it.
fn type_into(editor: &mut Editor, line: &str) -> String {
    if let Some(log_point) = line.strip_prefix("log main.lua:") {
        let (line, message) = log_point.split_once(' ').unwrap();
        editor.output();
        editor
            .set_breakpoints("hunt/main.lua", json!([{ "line": line.parse::<u32>().unwrap(), "logMessage": message }]));
        return editor.event("output")["output"].as_str().unwrap().trim().into();
    }
    let result = editor.evaluate(line.strip_prefix("> ").unwrap())["result"].as_str().unwrap().to_owned();
    if !result.is_empty() {
        return result;
    }
    editor.stopped();
    let (threads, top) = (editor.ask("threads", json!({})), editor.top());
    let thread = threads["threads"].as_array().unwrap().iter().find(|thread| thread["id"] == editor.stop["threadId"]);
    format!("stopped at main.lua:{} in {}", top["line"], thread.unwrap()["name"].as_str().unwrap())
}

#[test]
fn the_manual_s_hunt_goes_as_it_says() {
    let (game, page) = (Game::new(""), fs::read_to_string(in_repository("docs/debugging.md")).unwrap());
    let (mut lines, mut window, mut editor, mut checked) = (page.lines(), None, None, 0);
    while let Some(line) = lines.next() {
        if let Some(language) = line.strip_prefix("```") {
            let listing = Vec::from_iter(lines.by_ref().take_while(|&line| line != "```"));
            match (language, &listing[..]) {
                ("console", [command, printed]) => {
                    assert_eq!(game.succeeds(command.strip_prefix("$ cart-tool ").unwrap()).stdout.trim(), *printed);
                    checked += 1;
                }
                ("diff", [old, new]) => {
                    _ = game.write("hunt/main.lua", game.text("hunt/main.lua").replace(&old[1..], &new[1..]))
                }
                ("", exchanges) => {
                    let editor = editor.get_or_insert_with(|| {
                        let mut editor = Editor::launch(&game, json!({ "game": "hunt", "input": "bug.input" }));
                        assert_eq!(editor.go("configurationDone"), "exception 20");
                        editor
                    });
                    for exchange in exchanges.chunks(2) {
                        assert_eq!(type_into(editor, exchange[0]), exchange[1]);
                        checked += 1;
                    }
                }
                _ if listing[0].contains("dap") => {}
                _ => _ = game.write(&format!("hunt/{}", listing[0].split_once(' ').unwrap().1), listing.join("\n")),
            }
        } else if let Some(actions) = line.strip_prefix("<!-- window:").and_then(|rest| rest.strip_suffix("-->")) {
            let window = window.get_or_insert_with(|| Window::open(&game, "hunt", &game.text("hunt/bug.input")));
            actions.split(';').for_each(|action| window.act(action));
            let path = in_repository("docs").join(lines.next().unwrap().split(['(', ')']).nth(1).unwrap());
            let picture = Renderer::software().render(&Hud::default().compose(&window.0)).clone();
            if std::env::var_os("UPDATE_PICTURES").is_some() {
                fs::write(&path, cart_tool::capture::png(&picture).unwrap()).unwrap();
            }
            assert!(picture == game.picture(path.to_str().unwrap()), "{} is not what its step shows", path.display());
            checked += 1;
        }
    }
    assert_eq!(checked, 10);
}
