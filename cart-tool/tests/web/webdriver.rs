//! Firefox or WebKitGTK, for `scripts/browsers`. They speak WebDriver, so this translates the DevTools commands that
//! most tests need, and makes the events that they look at.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use serde_json::{Value, json};

/// Goes into each page ahead of its own scripts. A window cannot be as small as the screen, so the root element stands
/// in for the viewport: a transform makes it contain all that is fixed.
const WATCHER: &str = r#"<script>
    window.testEvents = [];
    // With no window manager, nothing gives the page the focus.
    document.hasFocus = () => true;
    for (const level of ["log", "warn", "error"]) {
      console[level] = (value) => testEvents.push({ method: "Runtime.consoleAPICalled", params: { args: [{ value }] } });
    }
    for (const kind of ["error", "unhandledrejection"]) {
      addEventListener(kind, (it) => testEvents.push({ method: "Runtime.exceptionThrown", params: `${it.message ?? it.reason}` }));
    }
    addEventListener("load", () => testEvents.push({ method: "Page.loadEventFired" }));
    window.setViewport = (width, height) => {
      document.documentElement.style = `transform: scale(1); width: ${width}px; height: ${height}px`;
      dispatchEvent(new Event("resize"));
    };
    setViewport(448, 252);
</script>"#;

const EVALUATE: &str = "
    const [script, done] = arguments;
    const answer = (fields) => done(JSON.stringify({ ...fields, events: window.testEvents?.splice(0) ?? [] }));
    new Promise((resolve) => resolve(window.eval(script))).then(
      (value) => { try { answer({ result: { value } }) } catch { answer({}) } },
      (error) => answer({ exceptionDetails: `${error}` }),
    );";

/// WebDriver's characters for the keys that type none.
const NAMED_KEYS: &str = "Backspace:E003 Tab:E004 Enter:E006 ShiftLeft:E008 ControlLeft:E009 Escape:E00C Space:20 \
    ArrowLeft:E012 ArrowUp:E013 ArrowRight:E014 ArrowDown:E015 F1:E031 F2:E032 F3:E033 F4:E034 ShiftRight:E050 Period:2E";

pub struct WebDriver {
    process: Child,
    driver: SocketAddr,
    site: SocketAddr,
    session: String,
    /// The viewport's width and height.
    pub size: [usize; 2],
}

impl WebDriver {
    /// `name` is `firefox` or `webkit`.
    pub fn start(name: &str) -> Self {
        let (program, capabilities) = match name {
            "firefox" => ("geckodriver", json!({ "moz:firefoxOptions": { "args": ["-headless"] } })),
            "webkit" => ("WebKitWebDriver", json!({})),
            _ => panic!("EVERETT_BROWSER must be firefox or webkit"),
        };
        let driver = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let mut command = Command::new(program);
        command.args(["--host=127.0.0.1", &format!("--port={}", driver.port())]);
        let process =
            command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().expect("scripts/browsers installs it");
        let mut this = Self { process, driver, site: serve_pages(), session: String::new(), size: [448, 252] };
        while TcpStream::connect(driver).is_err() {
            assert!(this.process.try_wait().unwrap().is_none(), "{program} has ended");
            thread::sleep(Duration::from_millis(20));
        }
        let session = this.request("POST", "", json!({ "capabilities": { "alwaysMatch": capabilities } }));
        this.session = format!("/{}", session["sessionId"].as_str().unwrap());
        this.request("POST", "/timeouts", json!({ "script": 300_000 }));
        this.request("POST", "/window/rect", json!({ "width": 1200, "height": 900 }));
        this
    }

    /// Gives the command's result, and adds what has happened in the page to `events`.
    #[track_caller]
    pub fn call(&mut self, method: &str, params: &Value, events: &mut Vec<Value>) -> Value {
        let text = |name: &str| params[name].as_str().unwrap();
        match method {
            "Runtime.evaluate" => {
                let answer =
                    self.request("POST", "/execute/async", json!({ "script": EVALUATE, "args": [text("expression")] }));
                let mut answer: Value = serde_json::from_str(answer.as_str().unwrap_or("{}")).unwrap();
                events.extend(answer["events"].as_array_mut().map(std::mem::take).unwrap_or_default());
                answer
            }
            "Page.navigate" => {
                // Firefox would give each file on disk a storage of its own.
                let url = text("url").replace("file://", &format!("http://{}", self.site));
                events.extend((url == "about:blank").then(|| json!({ "method": "Page.loadEventFired" })));
                self.size = [448, 252];
                self.request("POST", "/url", json!({ "url": url }))
            }
            "Page.reload" => self.request("POST", "/refresh", json!({})),
            "Page.captureScreenshot" => json!({ "data": self.request("GET", "/screenshot", Value::Null) }),
            "Emulation.setDeviceMetricsOverride" => {
                self.size = ["width", "height"].map(|side| params[side].as_u64().unwrap() as usize);
                self.call(
                    "Runtime.evaluate",
                    &json!({ "expression": format!("setViewport(...{:?})", self.size) }),
                    events,
                )
            }
            "DOM.setFileInputFiles" => {
                let found =
                    self.request("POST", "/element", json!({ "using": "css selector", "value": "[type=file]" }));
                let id = found.as_object().unwrap().values().next().unwrap().as_str().unwrap();
                self.request("POST", &format!("/element/{id}/value"), json!({ "text": params["files"][0] }))
            }
            "Input.dispatchKeyEvent" => self.act("key", json!({ "type": text("type"), "value": key_of(text("code")) })),
            "Input.dispatchMouseEvent" => {
                let [x, y] = ["x", "y"].map(|axis| params[axis].as_f64().unwrap() as i64);
                let button = ["left", "middle", "right"].iter().position(|&name| name == text("button"));
                let action = match text("type") {
                    "mouseMoved" => json!({ "type": "pointerMove", "x": x, "y": y }),
                    "mousePressed" => json!({ "type": "pointerDown", "button": button }),
                    _ => json!({ "type": "pointerUp", "button": button }),
                };
                self.act("pointer", action)
            }
            _ => panic!("only Chromium has {method}: leave this test out in scripts/browsers"),
        }
    }

    fn act(&self, device: &str, action: Value) -> Value {
        self.request("POST", "/actions", json!({ "actions": [{ "type": device, "id": device, "actions": [action] }] }))
    }

    #[track_caller]
    fn request(&self, verb: &str, path: &str, body: Value) -> Value {
        let body = if body.is_null() { String::new() } else { body.to_string() };
        let (mut stream, session) = (TcpStream::connect(self.driver).unwrap(), &self.session);
        let headers =
            format!("Host: {}\r\nContent-Type: application/json\r\nContent-Length: {}", self.driver, body.len());
        stream
            .write_all(format!("{verb} /session{session}{path} HTTP/1.1\r\n{headers}\r\n\r\n{body}").as_bytes())
            .unwrap();
        let mut reader = BufReader::new(stream);
        let head = read_head(&mut reader);
        let length = head.iter().find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
        let mut answer: Value = serde_json::from_reader(reader.take(length.unwrap())).unwrap();
        assert!(head[0].contains(" 200") || verb == "DELETE", "{path}: {answer}");
        answer["value"].take()
    }
}

impl Drop for WebDriver {
    fn drop(&mut self) {
        self.request("DELETE", "", Value::Null);
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

fn key_of(code: &str) -> String {
    let named = NAMED_KEYS.split(' ').find_map(|pair| pair.strip_prefix(code)?.strip_prefix(':'));
    let named = named.map(|number| char::from_u32(u32::from_str_radix(number, 16).unwrap()).unwrap().to_string());
    named.unwrap_or_else(|| code.trim_start_matches("Key").trim_start_matches("Digit").to_lowercase())
}

fn read_head(reader: &mut impl BufRead) -> Vec<String> {
    reader.lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect()
}

/// Serves the pages in the temporary folder, on loopback, each with the watcher in it.
fn serve_pages() -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    let answer = |mut stream: TcpStream| {
        let head = read_head(&mut BufReader::new(&stream));
        let path = Path::new(head.first()?.split([' ', '?']).nth(1)?).canonicalize().ok()?;
        let is_ours = path.starts_with(std::env::temp_dir()) && path.extension()? == "html";
        let page =
            fs::read_to_string(is_ours.then_some(path)?).ok()?.replacen("<title>", &format!("{WATCHER}<title>"), 1);
        let headers = format!("Content-Type: text/html\r\nConnection: close\r\nContent-Length: {}", page.len());
        stream.write_all(format!("HTTP/1.1 200 OK\r\n{headers}\r\n\r\n{page}").as_bytes()).ok()
    };
    thread::spawn(move || listener.incoming().flatten().for_each(|stream| drop(thread::spawn(move || answer(stream)))));
    address
}
