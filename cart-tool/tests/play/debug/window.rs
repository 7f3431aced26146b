//! The debugger in the player.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use everett_console::{Input, Mouse};
use everett_player::{Command, Log, Player, Setup, Tools};
use everett_session::controls::Hotkey;
use everett_session::{Motion, Start};
use everett_video::{HEIGHT, WIDTH};
use serde_json::json;

use super::TRAPPED;
use super::editor::Editor;
use crate::Game;

/// A window with no display.
pub struct Window(pub Player);

impl Window {
    pub fn open(game: &Game, folder: &str, replay: &str) -> Window {
        let start = Some(Start::Replay(replay.parse().unwrap()));
        let (tools, log) =
            (Some(Tools::new(|| None, |_| unreachable!())), Log { note: |_| {}, error: |error| eprintln!("{error}") });
        let setup = Setup { game: game.path(folder), data_folder: game.path("data"), start, tools, log };
        Window(Player::new(cart_tool::project::load(&game.path(folder)), setup).unwrap())
    }

    /// Holds some buttons of the mouse until the debugger has done what they ask.
    fn point(&mut self, [x, y]: [usize; 2], buttons: u8) {
        let input = Input { mouse: Mouse { x: x as i16, y: y as i16, buttons }, ..Input::NONE };
        self.0.tick(input, Motion::Normal);
        while self.0.is_searching() {
            self.0.tick(input, Motion::Normal);
        }
    }

    fn click(&mut self, pixel: [usize; 2], button: u8) {
        [button, 0].into_iter().for_each(|buttons| self.point(pixel, buttons));
    }

    fn click_row(&mut self, name: &str, button: u8) {
        let rows = self.0.variables();
        let row =
            rows.iter().rposition(|row| row.contains(&format!(" {name} = "))).unwrap_or_else(|| panic!("{rows:#?}"));
        self.click([100, 6 + (row + 1) * everett_video::font::LINE_HEIGHT as usize], button);
    }

    pub fn act(&mut self, action: &str) {
        let number = |word: &str| word.parse::<usize>().unwrap();
        match action.split_whitespace().collect::<Vec<_>>()[..] {
            ["play"] => (0..200).for_each(|_| self.point([0, 0], 0)),
            ["Tab"] => self.0.command(Command::Inspect),
            ["open", name] => self.click_row(name, 1),
            ["ask", name] => self.click_row(name, 2),
            ["drag", frame] => {
                self.0.panel = everett_player::Panel::None;
                (0..200).for_each(|_| self.point([0, 0], 0));
                let mut columns = (0..WIDTH).rev();
                while self.0.shown_moment().is_none_or(|moment| moment.frame != number(frame) as u64) {
                    self.point([columns.next().unwrap(), HEIGHT - 3], 1);
                }
            }
            ["click", x, y] => self.click([number(x), number(y)], 1),
            _ => panic!("this test cannot do `{action}`"),
        }
        self.point([0, 0], 0);
    }
}

#[test]
fn the_timeline_forgets_nothing_until_the_play_goes_on_from_it() {
    let game = Game::new(TRAPPED);
    let mut window = Window::open(&game, "game", "");
    window.act("drag 20");
    for (command, frame) in [(Command::StepBack, 19), (Command::Hotkey(Hotkey::Step), 20), (Command::StepBack, 19)] {
        window.0.command(command);
        window.point([0, 0], 0);
        assert_eq!((window.0.shown_moment().unwrap().frame, window.0.session.place()), (frame, 31));
    }
    window.0.command(Command::Hotkey(Hotkey::Pause));
    assert_eq!((window.0.session.place(), window.0.shown_moment()), (19, None));
    window.act("play");
    assert!(window.0.error().is_some() && window.0.session.place() == 31);
}

#[test]
fn an_editor_stops_a_game_in_a_window_and_keeps_its_breakpoints_over_a_reload() {
    let mut server = std::process::Command::new("Xvfb");
    server.args("-displayfd 1 -nolisten tcp -noreset -screen 0 640x480x24".split(' '));
    let mut server = server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is needed");
    let display = format!(":{}", BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap());
    let outcome = std::panic::catch_unwind(|| {
        let game = Game::new(TRAPPED);
        let mut editor = Editor::connect_on(Some(&display), &game, json!({ "adapterID": "everett" }));
        editor.ask("launch", json!({ "game": "game" }));
        editor.set_breakpoints("game/main.lua", json!([{ "line": 12, "condition": "turn % 20 == 15" }]));
        assert_eq!(editor.go("configurationDone"), "breakpoint 12");
        assert_eq!(
            [editor.go("stepBack"), editor.go("continue"), editor.go("continue")],
            ["step 11", "breakpoint 12", "exception 13"]
        );
        assert!(!editor.output().contains("headless"));

        editor.ask("continue", json!({ "threadId": 1 }));
        game.write("game/main.lua", TRAPPED.replace("victim.row = 2", "victim.row = 1"));
        assert_eq!((editor.stopped().as_str(), &editor.evaluate("turn")["result"]), ("breakpoint 12", &"35".into()));
        editor.ask("terminate", json!({}));
        editor.event("terminated");
        assert!(editor.server.wait().unwrap().success());
    });
    _ = server.kill();
    server.wait().unwrap();
    outcome.unwrap();
}
