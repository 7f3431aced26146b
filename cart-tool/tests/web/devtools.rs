//! Headless Chromium, driven over a pipe: the DevTools protocol as JSON, with a zero after each message.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::{env, fs, thread};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::browser::PATIENCE;

const FLAGS: &str = "--headless --remote-debugging-pipe --no-first-run --disable-quic --disable-sync \
    --disable-background-networking --disable-component-update --disable-dev-shm-usage";

pub struct DevTools {
    process: Child,
    messages: Receiver<Value>,
    last_id: u64,
    _profile: TempDir,
}

impl DevTools {
    pub fn start(flags: &str) -> Self {
        let profile = TempDir::new().unwrap();
        let is_root = fs::metadata(profile.path()).unwrap().uid() == 0;
        // It reads from descriptor 3 and writes to 4.
        let mut process = Command::new("sh")
            .args(["-c", r#"exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#, "sh"])
            .arg(env::var_os("CHROMIUM").unwrap_or("chromium".into()))
            .args(FLAGS.split_whitespace().chain(flags.split_whitespace()).chain(is_root.then_some("--no-sandbox")))
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .arg("about:blank")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (sender, messages) = mpsc::channel();
        let pipe = BufReader::new(process.stdout.take().unwrap()).split(0).map_while(Result::ok);
        thread::spawn(move || pipe.flat_map(|text| serde_json::from_slice(&text)).try_for_each(|it| sender.send(it)));
        Self { process, messages, last_id: 0, _profile: profile }
    }

    pub fn send(&mut self, tab: &Value, method: &str, params: &Value) {
        self.last_id += 1;
        let mut request = json!({ "id": self.last_id, "method": method, "params": params });
        if !tab.is_null() {
            request["sessionId"] = tab.clone();
        }
        // If it has gone, `receive` says so.
        _ = self.process.stdin.as_mut().unwrap().write_all(format!("{request}\0").as_bytes());
    }

    /// Gives the command's result, and adds the events that came before it to `events`.
    #[track_caller]
    pub fn call(&mut self, tab: &Value, method: &str, params: &Value, events: &mut Vec<Value>) -> Value {
        self.send(tab, method, params);
        loop {
            let mut message = self.receive();
            if message["id"] == self.last_id {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].take();
            }
            events.push(message);
        }
    }

    #[track_caller]
    pub fn receive(&mut self) -> Value {
        self.messages.recv_timeout(PATIENCE).expect("Chromium does not answer: scripts/setup test installs it")
    }
}

impl Drop for DevTools {
    /// It quits when its pipe closes.
    fn drop(&mut self) {
        drop(self.process.stdin.take());
        if thread::panicking() {
            _ = self.process.kill();
        }
        _ = self.process.wait();
    }
}
