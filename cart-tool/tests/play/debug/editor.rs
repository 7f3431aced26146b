//! An editor's side of the Debug Adapter Protocol.

use std::collections::VecDeque;
use std::io::{BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::{CART_TOOL, Game};

pub struct Editor {
    pub server: Child,
    messages: Receiver<Value>,
    events: VecDeque<Value>,
    seq: u64,
    /// The body of the last `stopped`.
    pub stop: Value,
}

impl Editor {
    pub fn connect(game: &Game, features: Value) -> Editor {
        Editor::connect_on(None, game, features)
    }

    pub fn connect_on(display: Option<&str>, game: &Game, features: Value) -> Editor {
        let mut command = Command::new(CART_TOOL);
        command.arg("debug").current_dir(game.path("")).env("XDG_DATA_HOME", game.path("data"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").envs(display.map(|display| ("DISPLAY", display)));
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, (sender, messages)) = (BufReader::new(server.stdout.take().unwrap()), mpsc::channel());
        thread::spawn(move || {
            while let Some(message) = cart_tool::debug::read_message(&mut output).unwrap() {
                _ = sender.send(message);
            }
        });
        let mut editor = Editor { server, messages, events: VecDeque::new(), seq: 0, stop: Value::Null };
        assert_eq!(editor.ask("initialize", features)["supportsStepBack"], true);
        editor.event("initialized");
        editor
    }

    /// A headless play of `game`, which waits for `configurationDone`.
    pub fn launch(game: &Game, mut arguments: Value) -> Editor {
        let mut editor = Editor::connect(game, json!({ "adapterID": "everett" }));
        arguments["headless"] = true.into();
        arguments["game"] = arguments.get("game").cloned().unwrap_or("game".into());
        editor.ask("launch", arguments);
        editor
    }

    #[track_caller]
    fn receive(&mut self) -> Value {
        self.messages.recv_timeout(Duration::from_secs(120)).unwrap_or_else(|_| panic!("after {:?}", self.events))
    }

    #[track_caller]
    pub fn try_ask(&mut self, command: &str, arguments: Value) -> Result<Value, String> {
        self.seq += 1;
        let text =
            json!({ "seq": self.seq, "type": "request", "command": command, "arguments": arguments }).to_string();
        write!(self.server.stdin.as_mut().unwrap(), "Content-Length: {}\r\n\r\n{text}", text.len()).unwrap();
        loop {
            let message = self.receive();
            if message["type"] == "response" {
                assert_eq!((&message["request_seq"], &message["command"]), (&self.seq.into(), &command.into()));
                let error = message["message"].as_str().filter(|_| message["success"] == false);
                return error.map_or(Ok(message["body"].clone()), |error| Err(error.into()));
            }
            self.events.push_back(message);
        }
    }

    #[track_caller]
    pub fn ask(&mut self, command: &str, arguments: Value) -> Value {
        self.try_ask(command, arguments).unwrap()
    }

    /// The body of the first event of a kind that has not been taken.
    #[track_caller]
    pub fn event(&mut self, name: &str) -> Value {
        loop {
            if let Some(position) = self.events.iter().position(|event| event["event"] == name) {
                return self.events.remove(position).unwrap()["body"].take();
            }
            let message = self.receive();
            self.events.push_back(message);
        }
    }

    /// Takes the output that has come.
    pub fn output(&mut self) -> String {
        let (outputs, others) = self.events.drain(..).partition::<VecDeque<_>, _>(|event| event["event"] == "output");
        self.events = others;
        outputs.iter().map(|event| event["body"]["output"].as_str().unwrap()).collect()
    }

    /// Waits for a stop, and gives its reason and its line.
    #[track_caller]
    pub fn stopped(&mut self) -> String {
        self.stop = self.event("stopped");
        let line = self.top()["line"].take();
        format!("{} {line}", self.stop["reason"].as_str().unwrap())
    }

    /// Makes a request of the stopped thread, and waits for the next stop.
    #[track_caller]
    pub fn go(&mut self, command: &str) -> String {
        self.ask(command, json!({ "threadId": self.stop["threadId"] }));
        self.stopped()
    }

    #[track_caller]
    pub fn top(&mut self) -> Value {
        self.ask("stackTrace", json!({ "threadId": self.stop["threadId"] }))["stackFrames"][0].clone()
    }

    #[track_caller]
    pub fn evaluate(&mut self, expression: &str) -> Value {
        let frame = self.top()["id"].take();
        self.ask("evaluate", json!({ "expression": expression, "frameId": frame, "context": "repl" }))
    }

    #[track_caller]
    pub fn set_breakpoints(&mut self, file: &str, breakpoints: Value) -> Value {
        self.ask("setBreakpoints", json!({ "source": { "path": file }, "breakpoints": breakpoints }))["breakpoints"]
            .take()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}
