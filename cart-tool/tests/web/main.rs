//! `cart-tool export --web`, and its pages in headless Chromium, opened from disk.

#![cfg(unix)]

mod away;
mod browser;
mod controls;
mod determinism;
mod devices;
mod devtools;
mod export;
mod keyboard;
mod layout;
mod links;
mod picture;
mod rewind;
mod saves;
mod studio;
mod webdriver;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use browser::Browser;
use serde_json::json;
use tempfile::TempDir;

/// A scratch folder for games and their pages.
struct Site(TempDir);

impl Site {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    fn url(&self, file: &str) -> String {
        format!("file://{}", self.path(file).display())
    }

    /// Runs cart-tool, and gives all that it printed.
    #[track_caller]
    fn run(&self, args: &[&str], status: i32) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cart-tool"));
        command.envs(["HOME", "XDG_DATA_HOME"].map(|name| (name, self.path("home"))));
        let output = command.args(args).current_dir(&self.0).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{args:?}\n{text}");
        text
    }

    /// Exports a game as `NAME.html`, and gives that page's address.
    #[track_caller]
    fn export(&self, game: impl AsRef<Path>) -> String {
        self.run(&["export", game.as_ref().to_str().unwrap(), "--web"], 0);
        self.url(&format!("{}.html", game.as_ref().file_stem().unwrap().display()))
    }

    /// Writes a game and exports it.
    #[track_caller]
    fn game(&self, name: &str, manifest: &str, main: &str) -> String {
        fs::create_dir_all(self.path(name)).unwrap();
        fs::write(self.path(name).join("cart.toml"), manifest).unwrap();
        fs::write(self.path(name).join("main.lua"), main).unwrap();
        self.export(name)
    }
}

/// What is particular to our pages.
impl Browser {
    fn visit(&mut self, url: &str) {
        self.load(|browser| _ = browser.call("Page.navigate", json!({ "url": url })));
    }

    /// Waits until the game has started, which is then `player`.
    fn open(&mut self, url: &str) {
        self.visit("about:blank");
        self.visit(url);
        self.eval("started.then((player) => { window.player = player })");
    }

    /// Waits for the game to print this line, and forgets all that it printed until then.
    #[track_caller]
    fn expect(&mut self, line: &str) {
        self.until(&format!("it printed {line:?}"), |browser| browser.printed().contains(&line));
        self.events.retain(|event| event["method"] != "Runtime.consoleAPICalled");
    }

    /// Waits for the page to say why the game waits, and sees that no tick then plays.
    #[track_caller]
    fn assert_waits(&mut self, words: &str) {
        self.wait_for(&format!("element('status').innerText.includes({words:?})"));
        assert_eq!(self.eval("[1, 2, 3].some(() => (player.tick(), player.isPlaying))"), false);
    }

    /// Presses a key that no game uses, for one that waits.
    fn wake(&mut self) {
        self.tap("Space");
        self.wait_for("player.isPlaying");
    }

    /// Picks a file, as a player does after F4.
    fn choose_state(&mut self, file: &Path) {
        let picker = self.call("Runtime.evaluate", json!({ "expression": "element('state-file')" }));
        self.call("DOM.setFileInputFiles", json!({ "objectId": picker["result"]["objectId"], "files": [file] }));
    }

    /// Waits for a question about saves that takes answers.
    #[track_caller]
    fn prompt(&mut self) -> String {
        self.wait_for("element('prompt').matches('.ready:not([hidden])')");
        self.eval("element('prompt').innerText").as_str().unwrap().into()
    }

    /// Clicks the choice that has these words.
    #[track_caller]
    fn answer(&mut self, words: &str) {
        let before = self.prompt();
        self.eval(&format!(
            "Object.assign([...element('prompt-choices').children].find((it) => it.innerText.includes({words:?})),
               {{ id: 'wanted' }}).scrollIntoView()"
        ));
        self.click("#wanted");
        self.wait_for(&format!("element('prompt').hidden || element('prompt').innerText !== {}", json!(before)));
    }

    /// Waits for the page to show a message.
    #[track_caller]
    fn notice(&mut self) -> String {
        self.wait_for("dialog('notice').open");
        self.eval("element('notice-text').innerText").as_str().unwrap().into()
    }

    /// No script has thrown, the browser has had no complaint, and nothing was asked of the network.
    #[track_caller]
    fn assert_clean(&mut self) {
        self.eval("0");
        assert_eq!(self.seen("Runtime.exceptionThrown").next(), None);
        for entry in self.seen("Log.entryAdded").map(|event| &event["entry"]) {
            // WebGL reports its errors as warnings.
            assert!(entry["level"] != "error" && !entry["text"].as_str().unwrap().contains("INVALID_"), "{entry}");
        }
        for request in self.seen("Network.requestWillBeSent") {
            let url = request["request"]["url"].as_str().unwrap();
            assert!(url.starts_with("data:") || url.starts_with("file:") && request["type"] == "Document", "{url}");
        }
    }
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

fn carts() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../carts")
}
