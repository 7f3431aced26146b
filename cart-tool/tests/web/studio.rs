//! The studio's site, used as a maker would. `scripts/try-site` builds it and runs this.
//!
//! The studio is one canvas, so the pointer goes by positions in a window of 1400x840. Pictures of each step are left in
//! `target/tmp/studio`.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::{fs, thread};

use base64::prelude::*;
use everett_cart::Cart;
use serde_json::{Value, json};

use crate::browser::{Browser, WITH_WEBGL};
use crate::{Site, assert_has};

const ALT: u8 = 1;
const CTRL: u8 = 2;
const SHIFT: u8 = 8;

const NEW_GAME: [i32; 2] = [282, 142];
const FIRST_GAME: [i32; 2] = [500, 230];
const HOME: [i32; 2] = [20, 20];
const PROJECT: [i32; 2] = [60, 61];
const EXPORT_PAGE: [i32; 2] = [260, 338];
const EXPORT_CART: [i32; 2] = [360, 338];
const EXPORT_ZIP: [i32; 2] = [470, 338];

fn target() -> &'static Path {
    Path::new(env!("CARGO_TARGET_TMPDIR"))
}

fn site_folder() -> PathBuf {
    target().with_file_name("site")
}

fn answer(mut stream: TcpStream) {
    let lines = BufReader::new(&stream).lines().map_while(Result::ok);
    let request = Vec::from_iter(lines.take_while(|line| !line.is_empty())).concat();
    let name = request.split(' ').nth(1).and_then(|path| path.strip_prefix("/studio/")).unwrap_or("missing");
    let kind = match name.rsplit('.').next() {
        Some("js") => "text/javascript",
        Some("wasm") => "application/wasm",
        _ => "text/html",
    };
    let file = fs::read(site_folder().join(if name.is_empty() { "index.html" } else { name }));
    let head = format!("HTTP/1.0 {}\r\nContent-Type: {kind}\r\n\r\n", if file.is_ok() { 200 } else { 404 });
    _ = stream.write_all(&[head.into_bytes(), file.unwrap_or_default()].concat());
}

/// Serves the site from a subfolder, as a static host would, and gives its address.
fn serve() -> String {
    assert!(site_folder().is_dir(), "scripts/site has not made {}", site_folder().display());
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}/studio/", listener.local_addr().unwrap());
    thread::spawn(move || {
        // A browser opens connections ahead of need, and each would hold up the rest.
        for stream in listener.incoming().flatten() {
            thread::spawn(move || answer(stream));
        }
    });
    address
}

struct Maker {
    browser: Browser,
    site: Site,
    address: String,
}

impl Maker {
    fn visit(&mut self) {
        self.browser.visit(&self.address);
        let message = "document.querySelector('p').hidden ? '' : document.querySelector('p').textContent";
        self.browser.until("it had loaded", |browser| {
            assert_eq!(browser.seen("Log.entryAdded").find(|event| event["entry"]["level"] == "error"), None);
            assert_eq!(browser.seen("Runtime.exceptionThrown").next(), None);
            // After a reload, the old page may hold the lock for a moment.
            let text = browser.eval(message);
            text == "" || text.as_str().unwrap().contains("cannot start")
        });
        assert_eq!(self.browser.eval(message), "");
        self.wait(10);
    }

    fn wait(&mut self, frames: u32) {
        self.browser.eval(&format!(
            "(async () => {{ for (let n = {frames}; n--; ) await new Promise(requestAnimationFrame) }})()"
        ));
    }

    /// The events go out together, since a press that lasted through a few slow frames would not be a click.
    fn drag(&mut self, points: &[[i32; 2]]) {
        let moves = points[1..].iter().map(|&point| ("mouseMoved", point));
        let steps = [("mousePressed", points[0])].into_iter().chain(moves);
        let event = |(kind, [x, y]): (&str, [i32; 2])| json!({ "type": kind, "x": x, "y": y, "button": "left", "clickCount": 1 });
        for event in steps.chain([("mouseReleased", points[points.len() - 1])]).map(event) {
            self.browser.send("Input.dispatchMouseEvent", event);
        }
        self.wait(4);
    }

    fn click(&mut self, point: [i32; 2]) {
        self.drag(&[point]);
    }

    fn key_event(&mut self, kind: &str, modifiers: u8, key: &str) {
        let (code, number) = match key {
            " " => ("Space".into(), 32),
            "Enter" => (key.into(), 13),
            "ArrowRight" => (key.into(), 39),
            "F5" => (key.into(), 116),
            letter => (format!("Key{}", letter.to_uppercase()), letter.to_uppercase().as_bytes()[0]),
        };
        let event =
            json!({ "type": kind, "modifiers": modifiers, "key": key, "code": code, "windowsVirtualKeyCode": number });
        self.browser.send("Input.dispatchKeyEvent", event);
    }

    fn press(&mut self, modifiers: u8, key: &str) {
        ["keyDown", "keyUp"].into_iter().for_each(|kind| self.key_event(kind, modifiers, key));
        self.wait(4);
    }

    fn type_line(&mut self, text: &str) {
        self.browser.send("Input.insertText", json!({ "text": text }));
        ["keyDown", "keyUp"].into_iter().for_each(|kind| self.key_event(kind, 0, "Enter"));
    }

    /// Clicks the + at this height in the list of assets, and answers the dialog.
    fn add(&mut self, y: i32, name: &str) {
        self.click([164, y]);
        self.type_line(name);
        self.wait(4);
    }

    fn drop_file(&mut self, file: &Path) {
        for kind in ["dragEnter", "dragOver", "drop"] {
            let data = json!({ "items": [], "files": [file], "dragOperationsMask": 1 });
            self.browser.call("Input.dispatchDragEvent", json!({ "type": kind, "x": 600, "y": 400, "data": data }));
        }
    }

    fn look(&mut self, name: &str) {
        let shot = self.browser.call("Page.captureScreenshot", json!({}));
        fs::create_dir_all(target().join("studio")).unwrap();
        let png = BASE64_STANDARD.decode(shot["data"].as_str().unwrap()).unwrap();
        fs::write(target().join(format!("studio/{name}.png")), png).unwrap();
    }

    fn export(&mut self, button: [i32; 2], name: &str) -> PathBuf {
        self.click(button);
        self.browser.until(&format!("{name} was downloaded"), |_| self.site.path(name).exists());
        self.site.path(name)
    }

    /// The files of a game in the browser's storage, once one of them is there.
    fn stored(&mut self, game: &str, awaited: &str) -> serde_json::Map<String, Value> {
        let script = format!(
            "new Promise((resolve) => {{ indexedDB.open('everett-studio').onsuccess = (opened) => {{
               opened.target.result.transaction('files').objectStore('files').getAll().onsuccess = (all) => resolve(
                 Object.fromEntries(all.target.result.filter((it) => it.game === {game:?}).map((it) => [it.path, [...it.bytes]])))
             }} }})"
        );
        self.browser.until(&format!("{game} had {awaited}"), |browser| !browser.eval(&script)[awaited].is_null());
        self.browser.eval(&script).as_object().unwrap().clone()
    }

    fn follow_the_tutorial(&mut self) {
        self.look("start");
        self.click(NEW_GAME);
        self.type_line("Gem hop");
        self.wait(5);
        self.press(0, "F5");
        self.look("new");

        self.add(152, "hero");
        [(0, "s"), (SHIFT, "U"), (0, "f")].into_iter().for_each(|(modifiers, key)| self.press(modifiers, key));
        self.drag(&[[290, 227], [500, 400], [706, 579]]);
        self.press(0, "b");
        self.click([835, 290]);
        self.drag(&[[420, 355], [420, 390]]);
        self.press(ALT, "n");
        self.drag(&[[356, 611], [420, 611]]);
        self.look("sprite");

        self.add(210, "level");
        self.press(0, "p");
        self.drag(&[[203, 552], [400, 560], [635, 584]]);
        self.click([843, 136]);
        [[283, 536], [459, 536]].into_iter().for_each(|point| self.click(point));
        self.look("map");

        self.add(293, "coin");
        self.press(0, "r");
        self.look("effect");
        self.add(293, "jump");
        self.add(376, "theme");
        [[262, 473], [326, 413], [390, 368]].into_iter().for_each(|point| self.click(point));
        self.press(0, " ");
        self.wait(8);
        self.look("music");

        self.click([60, 119]);
        self.press(CTRL, "a");
        tutorial_code().lines().for_each(|line| self.type_line(line.trim_start()));
        self.wait(12);
        self.press(CTRL, "r");
    }
}

fn tutorial_code() -> &'static str {
    include_str!("../../../docs/studio.md").split("```lua\n").nth(1).unwrap().split("```").next().unwrap()
}

#[test]
#[ignore = "scripts/try-site builds the site for it"]
fn a_game_is_made_kept_and_exported_in_the_browser() {
    let mut maker = Maker { browser: Browser::start(WITH_WEBGL), site: Site::new(), address: serve() };
    maker.browser.resize(1400, 840, 1.0);
    maker
        .browser
        .call("Browser.setDownloadBehavior", json!({ "behavior": "allow", "downloadPath": maker.site.path("") }));
    maker.visit();
    maker.follow_the_tutorial();
    maker.key_event("keyDown", 0, "ArrowRight");
    maker.wait(15);
    maker.look("play");
    maker.key_event("keyUp", 0, "ArrowRight");
    maker.press(0, "F5");

    let coin = Path::new(env!("CARGO_MANIFEST_DIR")).join("template/art/coin.png");
    maker.drop_file(&coin);
    let stored = maker.stored("gem-hop", "art/coin.png");
    assert_eq!(stored["art/coin.png"], json!(fs::read(&coin).unwrap()));
    assert_eq!(stored["main.lua"], json!(tutorial_code().as_bytes()));

    // Everything from here on comes out of the storage.
    maker.visit();
    maker.look("again");
    maker.click(FIRST_GAME);
    maker.press(0, "F5");
    maker.click(PROJECT);
    maker.look("project");
    let cart = fs::read(maker.export(EXPORT_CART, "gem-hop.cart")).unwrap();
    let made = Cart::from_bytes(&cart).unwrap();
    assert_eq!(made.sprites["hero"].frames.len(), 2);
    assert_eq!(made.maps["level"].layers.len(), 2);
    assert_eq!(Vec::from_iter(made.sounds.keys()), ["coin", "jump", "theme"]);
    for (path, bytes) in &stored {
        let file = maker.site.path("copy").join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, serde_json::from_value::<Vec<u8>>(bytes.clone()).unwrap()).unwrap();
    }
    assert_has(&fs::read_to_string(maker.site.path("copy/sound/theme.mml")).unwrap(), "lead: c8 r8 e8 r8 g8 ");
    maker.site.run(&["build", "copy"], 0);
    assert!(cart == fs::read(maker.site.path("copy.cart")).unwrap(), "cart-tool builds another cart");

    maker.export(EXPORT_PAGE, "gem-hop.html");
    let zip = maker.export(EXPORT_ZIP, "gem-hop.zip");
    maker.click(HOME);
    maker.drop_file(&zip);
    assert_eq!(maker.stored("gem-hop-2", "main.lua"), stored);

    assert_eq!(maker.browser.seen("Runtime.exceptionThrown").next(), None);
    assert_eq!(maker.browser.seen("Log.entryAdded").find(|event| event["entry"]["level"] == "error"), None);
    for request in maker.browser.seen("Network.requestWillBeSent") {
        let url = request["request"]["url"].as_str().unwrap();
        assert!(url.starts_with(&maker.address) || url.starts_with("data:"), "{url}");
    }

    maker.browser.resize(448, 252, 1.0);
    maker.browser.open(&maker.site.url("gem-hop.html"));
    maker.browser.until("the page showed the hero", |browser| browser.screenshot()[120..].concat().contains(&0xFFD04A));
}
