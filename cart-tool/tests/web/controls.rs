use std::fs;

use serde_json::json;

use crate::browser::{Browser, WITHOUT_WEBGL};
use crate::{Site, assert_has};

const MANIFEST: &str = "title = 'Echo'\nmouse = true\n[sound.beep]\npreset = 'coin'";
/// Prints what is held whenever that changes.
const ECHO: &str = r#"
    local last
    while true do
      local held = {}
      for number, pad in ipairs(os.read("controller")) do
        for name in ("up down left right a b x y l r start select"):gmatch("%a+") do
          if pad[name] then held[#held + 1] = number .. name end
        end
        if pad.pressed.y then os.rumble(number, 600) snd.play("beep") end
      end
      local mouse = os.read1("mouse")
      local click = mouse.left and "left" or mouse.right and "right"
      if click then held[#held + 1] = click .. " " .. mouse.x .. " " .. mouse.y end
      local text = "[" .. table.concat(held, " ") .. "]"
      if text ~= last then print(text) end
      last = text
      os.write()
    end"#;

pub fn echo(site: &Site) -> Browser {
    let mut browser = Browser::start(WITHOUT_WEBGL);
    browser.open(&site.game("echo", MANIFEST, ECHO));
    browser.expect("[]");
    browser
}

#[test]
fn keys_the_mouse_and_sound_work_as_in_the_window() {
    let site = Site::new();
    let mut browser = echo(&site);
    assert_eq!(browser.eval("player.speaker.context === undefined"), true, "sound must wait for a gesture");
    browser.eval(
        "window.loudest = 0;
        const play = AudioBufferSourceNode.prototype.start;
        AudioBufferSourceNode.prototype.start = function (when) {
          loudest = Math.max(loudest, ...this.buffer.getChannelData(0));
          play.call(this, when);
        }",
    );
    let buttons = "up down left right a b x y l r start select";
    let first = "ArrowUp ArrowDown ArrowLeft ArrowRight KeyX KeyZ KeyS KeyA KeyQ KeyW Enter ShiftRight";
    let second = "KeyI KeyK KeyJ KeyL KeyM KeyN KeyH KeyG KeyU KeyO Digit0 Digit9";
    for (pad, keys) in [(1, first), (2, second)] {
        for (button, key) in buttons.split(' ').zip(keys.split(' ')) {
            browser.tap(key);
            browser.expect(&format!("[{pad}{button}]"));
        }
    }
    browser.until("it is heard", |browser| {
        browser.tap("KeyA");
        browser.eval("loudest > 0.05 && loudest <= 1") == true
    });

    browser.resize(1000, 600, 1.0);
    browser.wait_for("element('screen').clientWidth === 896");
    let place = browser.place("#screen", [10.5 / 448.0, 200.5 / 252.0]);
    // WebKit's driver leaves the right button down.
    let button = if browser.is_chromium() { "right" } else { "left" };
    browser.click_at(place, button);
    browser.expect(&format!("[{button} 10 200]"));

    if browser.is_chromium() {
        browser.key("ArrowLeft", true);
        browser.expect("[1left]");
        let tab = browser.new_tab();
        browser.tab = tab;
        browser.wait_for("document.hidden");
        browser.call("Page.bringToFront", json!({}));
        browser.expect("[]");
    }

    browser.click("#fullscreen");
    browser.wait_for("document.fullscreenElement !== null");
    browser.tap("Enter");
    browser.expect("[1start]");
    browser.assert_clean();
}

#[test]
fn gamepads_keep_their_pads_and_rumble() {
    let site = Site::new();
    let mut browser = echo(&site);
    browser.eval(
        "window.effects = [];
        window.gamepad = (index, pressed, axes = [0, 0]) => ({
          index, mapping: 'standard', axes, buttons: Array.from({ length: 17 }, (_, button) => ({ pressed: pressed.includes(button) })),
          vibrationActuator: { playEffect: async (_, effect) => effects.push([index, effect.strongMagnitude > 0]) },
        });
        window.connected = [null, gamepad(1, [1, 9], [-0.9, 0.3]), gamepad(2, [0, 12])];
        navigator.getGamepads = () => connected",
    );
    browser.expect("[1left 1a 1start 2up 2b]");
    browser.eval("connected = [null, null, gamepad(2, [2])]");
    browser.expect("[2y]");
    browser.wait_for("`${effects[0]}` === '2,true'");
    browser.tap("KeyP");
    browser.wait_for("`${effects.at(-1)}` === '2,false'");
    browser.assert_clean();
}

#[test]
fn thumbs_hold_and_slide_over_the_touch_pad() {
    let site = Site::new();
    let mut browser = echo(&site);
    browser.call("Emulation.setTouchEmulationEnabled", json!({ "enabled": true, "maxTouchPoints": 5 }));
    for (width, height) in [(390, 760), (760, 390)] {
        browser.resize(width, height, 1.0);
        browser.open(&site.url("echo.html"));
        let mut touch = |kind: &str, places: &[(&str, [f64; 2])], held: &str| {
            let places = places.iter().map(|&(selector, place)| browser.place(selector, place));
            let points = Vec::from_iter(places.zip(0..).map(|([x, y], id)| json!({ "x": x, "y": y, "id": id })));
            browser.call("Input.dispatchTouchEvent", json!({ "type": kind, "touchPoints": points }));
            browser.expect(held);
        };
        let (centre, a, b) = ([0.5, 0.5], "[data-button=a]", "[data-button=b]");
        touch("touchStart", &[("#cross", [0.9, 0.55]), (a, centre)], "[1right 1a]");
        touch("touchMove", &[("#cross", [0.1, 0.1]), (b, centre)], "[1up 1left 1b]");
        touch("touchEnd", &[], "[]");
        touch("touchStart", &[("[data-button=start]", centre)], "[1start]");
        touch("touchCancel", &[], "[]");
        touch("touchStart", &[("#screen", [0.501, 0.501])], "[left 224 126]");
        touch("touchEnd", &[], "[]");
    }
    browser.assert_clean();
}

#[test]
fn in_a_frame_with_no_storage_it_plays_and_its_keys_do_not_scroll_the_site() {
    let site = Site::new();
    site.game("echo", MANIFEST, &format!("print('waiting') repeat os.write() until os.read1('mouse').left {ECHO}"));
    site.game("saver", "title = 'Saver'", "save.write(1) os.write() print('went on')");
    let frame = |name| format!("<iframe sandbox=allow-scripts src={name}.html style='position: absolute; inset: 0'>");
    fs::write(site.path("site.html"), format!("<body style='height: 9999px'>{}", frame("echo"))).unwrap();
    fs::write(site.path("other.html"), frame("saver")).unwrap();

    // Or the frame's console would be in a process of its own.
    let mut browser = Browser::start(&format!("{WITHOUT_WEBGL} --disable-features=IsolateSandboxedIframes"));
    browser.visit(&site.url("site.html"));
    browser.expect("waiting");
    browser.until("it has the focus", |browser| {
        browser.click_at([100.0, 100.0], "left");
        browser.printed().contains(&"[]")
    });
    for (key, code) in [("Space", 32), ("PageDown", 34), ("ArrowDown", 40)] {
        browser
            .call("Input.dispatchKeyEvent", json!({ "type": "keyDown", "code": key, "windowsVirtualKeyCode": code }));
    }
    browser.expect("[1down]");
    browser.eval("new Promise((resolve) => setTimeout(resolve, 300))");
    assert_eq!(browser.eval("scrollY"), 0);

    browser.visit(&site.url("other.html"));
    let frames = browser.seen("Runtime.executionContextCreated").map(|event| event["context"]["id"].clone());
    let frame = frames.last().unwrap();
    let mut in_frame = |script: &str| {
        let request = json!({ "expression": script, "contextId": frame, "awaitPromise": true });
        browser.call("Runtime.evaluate", request)["result"]["value"].take()
    };
    in_frame("started.then(() => new Promise(requestAnimationFrame)).then(() => new Promise(requestAnimationFrame))");
    assert_has(in_frame("element('notice-text').textContent").as_str().unwrap(), "will not keep your progress");
    in_frame("document.querySelector('#notice button').click(); focus()");
    browser.expect("went on");
    browser.assert_clean();
}
