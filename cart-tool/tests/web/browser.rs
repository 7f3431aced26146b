//! A browser that takes DevTools commands: Chromium, or the one that `EVERETT_BROWSER` names.

use std::io::Cursor;
use std::time::{Duration, Instant};
use std::{env, thread};

use base64::prelude::*;
use serde_json::{Value, json};

use crate::devtools::DevTools;
use crate::webdriver::WebDriver;

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(120);
/// A driver of Chromium's own, as the machine may have no GPU.
pub const WITH_WEBGL: &str = "--use-gl=angle --use-angle=swiftshader --ignore-gpu-blocklist";
pub const WITHOUT_WEBGL: &str = "--disable-gpu --disable-3d-apis";

/// A browser with a new profile. Commands go to its current tab.
pub struct Browser {
    driver: Driver,
    pub tab: Value,
    pub events: Vec<Value>,
}

enum Driver {
    DevTools(DevTools),
    WebDriver(WebDriver),
}

impl Browser {
    /// Only Chromium takes the flags.
    pub fn start(flags: &str) -> Self {
        let driver = match env::var("EVERETT_BROWSER") {
            Ok(name) => Driver::WebDriver(WebDriver::start(&name)),
            Err(_) => Driver::DevTools(DevTools::start(flags)),
        };
        let mut browser = Self { driver, tab: Value::Null, events: vec![] };
        if browser.is_chromium() {
            browser.new_tab();
        }
        browser
    }

    pub fn is_chromium(&self) -> bool {
        matches!(self.driver, Driver::DevTools(_))
    }

    /// Makes a new tab the current one, and gives the one that was.
    pub fn new_tab(&mut self) -> Value {
        let old = self.tab.take();
        let target = self.call("Target.createTarget", json!({ "url": "about:blank" }));
        let session = self.call("Target.attachToTarget", json!({ "targetId": target["targetId"], "flatten": true }));
        self.tab = session["sessionId"].clone();
        for domain in ["Page", "Runtime", "Network", "Log"] {
            self.call(&format!("{domain}.enable"), json!({}));
        }
        self.resize(448, 252, 1.0);
        old
    }

    pub fn resize(&mut self, width: u32, height: u32, density: f64) {
        let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": density, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", metrics);
    }

    #[track_caller]
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        match &mut self.driver {
            Driver::DevTools(driver) => driver.call(&self.tab, method, &params, &mut self.events),
            Driver::WebDriver(driver) => driver.call(method, &params, &mut self.events),
        }
    }

    /// [`Browser::call`] for Chromium, without waiting for the answer.
    pub fn send(&mut self, method: &str, params: Value) {
        let Driver::DevTools(driver) = &mut self.driver else { panic!("only Chromium can be sent {method}") };
        driver.send(&self.tab, method, &params);
    }

    /// Does something that loads a page, and waits for that.
    #[track_caller]
    pub fn load(&mut self, action: impl FnOnce(&mut Self)) {
        let seen = self.events.len();
        action(self);
        while !self.events[seen..].iter().any(|event| event["method"] == "Page.loadEventFired") {
            match &mut self.driver {
                Driver::DevTools(driver) => self.events.push(driver.receive()),
                Driver::WebDriver(_) => _ = self.eval("0"),
            }
        }
    }

    /// The value of some JavaScript, awaited if it is a promise.
    #[track_caller]
    pub fn eval(&mut self, script: &str) -> Value {
        let request = json!({ "expression": script, "awaitPromise": true, "returnByValue": true });
        let mut answer = self.call("Runtime.evaluate", request);
        assert!(answer["exceptionDetails"].is_null(), "{}", answer["exceptionDetails"]);
        answer["result"]["value"].take()
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, mut is_so: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !is_so(self) {
            assert!(start.elapsed() < PATIENCE, "it never came about that {what}; printed: {:?}", self.printed());
            thread::sleep(Duration::from_millis(20));
            self.eval("0");
        }
    }

    #[track_caller]
    pub fn wait_for(&mut self, condition: &str) {
        self.until(condition, |browser| browser.eval(condition) == true);
    }

    /// The parameters of each event of this kind so far.
    pub fn seen(&self, method: &str) -> impl Iterator<Item = &Value> {
        self.events.iter().filter(move |event| event["method"] == method).map(|event| &event["params"])
    }

    /// The lines in its console.
    pub fn printed(&self) -> Vec<&str> {
        let texts = self.seen("Runtime.consoleAPICalled").filter_map(|call| call["args"][0]["value"].as_str());
        texts.flat_map(str::lines).collect()
    }

    /// Presses or lets go of a key, by its `KeyboardEvent.code`.
    pub fn key(&mut self, code: &str, is_down: bool) {
        let kind = if is_down { "keyDown" } else { "keyUp" };
        self.call("Input.dispatchKeyEvent", json!({ "type": kind, "code": code, "key": code }));
    }

    pub fn tap(&mut self, code: &str) {
        [true, false].into_iter().for_each(|is_down| self.key(code, is_down));
    }

    pub fn click_at(&mut self, [x, y]: [f64; 2], button: &str) {
        for kind in ["mouseMoved", "mousePressed", "mouseReleased"] {
            let button = if kind == "mouseMoved" { "none" } else { button };
            let event = json!({ "type": kind, "x": x, "y": y, "button": button, "clickCount": 1 });
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    pub fn click(&mut self, selector: &str) {
        let centre = self.place(selector, [0.5, 0.5]);
        self.click_at(centre, "left");
    }

    /// The point so far across and down an element.
    pub fn place(&mut self, selector: &str, [across, down]: [f64; 2]) -> [f64; 2] {
        let rect = self.eval(&format!("document.querySelector({selector:?}).getBoundingClientRect().toJSON()"));
        let [x, y, width, height] = ["x", "y", "width", "height"].map(|name| rect[name].as_f64().unwrap());
        [x + across * width, y + down * height]
    }

    /// The rows of the window's pixels, as `0xRRGGBB`.
    pub fn screenshot(&mut self) -> Vec<Vec<u32>> {
        let shot = self.call("Page.captureScreenshot", json!({ "optimizeForSpeed": true }));
        let file = BASE64_STANDARD.decode(shot["data"].as_str().unwrap()).unwrap();
        let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut bytes).unwrap();
        let color = |pixel: &[u8]| u32::from_be_bytes([0, pixel[0], pixel[1], pixel[2]]);
        let [width, height] = if let Driver::WebDriver(driver) = &self.driver { driver.size } else { [usize::MAX; 2] };
        let rows = bytes.chunks(info.line_size).take(height);
        rows.map(|row| row.chunks(info.color_type.samples()).take(width).map(color).collect()).collect()
    }
}
