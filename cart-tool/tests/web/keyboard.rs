use serde_json::json;

use crate::browser::{Browser, WITHOUT_WEBGL};
use crate::{Site, assert_has, carts};

fn echo(site: &Site, browser: &mut Browser) -> String {
    browser.open(&site.export(carts().join("../tests/carts/echo")));
    browser.until("it starts", |browser| !browser.printed().is_empty());
    let seed = browser.printed()[0].to_owned();
    browser.expect(&seed);
    seed
}

/// Taps the key in a place, which types this in the player's layout.
fn type_key(browser: &mut Browser, code: &str, text: &str) {
    browser.call("Input.dispatchKeyEvent", json!({ "type": "keyDown", "code": code, "key": text, "text": text }));
    browser.key(code, false);
}

fn compose(browser: &mut Browser, text: &str) {
    browser.call("Input.imeSetComposition", json!({ "text": text, "selectionStart": 1, "selectionEnd": 1 }));
}

#[test]
fn keys_text_the_wheel_and_sticks_reach_the_game() {
    let (site, mut browser) = (Site::new(), Browser::start(WITHOUT_WEBGL));
    echo(&site, &mut browser);
    for (code, text) in [("KeyP", "p"), ("KeyR", "r"), ("KeyR", "r"), ("KeyW", "ц"), ("Space", " "), ("KeyF", "f")] {
        type_key(&mut browser, code, text);
    }
    browser.tap("Backspace");
    compose(&mut browser, "^");
    browser.call("Input.insertText", json!({ "text": "ê" }));
    browser.eval(
        "const clipboardData = new DataTransfer(); clipboardData.setData('text', 'A5\\nP0\\n');
        element('text').dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }))",
    );
    browser.tap("Enter");
    browser.expect("line prrц êA5 P0");

    let wheel = json!({ "type": "mouseWheel", "x": 99, "y": 99, "deltaX": 0, "deltaY": -120 });
    browser.call("Input.dispatchMouseEvent", wheel);
    browser.expect("wheel 1");
    browser
        .eval("navigator.getGamepads = () => [{ index: 0, mapping: 'standard', buttons: [], axes: [0.1, 0, 0, -1] }]");
    browser.expect("sticks 0.0 0.0 0.0 -1.0");
    browser.key("KeyC", true);
    browser.eval("dispatchEvent(new Event('blur')); dispatchEvent(new Event('focus'))");
    browser.expect("up c");
    browser.call("Input.dispatchKeyEvent", json!({ "type": "keyDown", "code": "KeyP", "key": "p", "modifiers": 2 }));
    browser.wait_for("element('status').textContent.includes('Ctrl+P goes on')");
    browser.assert_clean();
}

#[test]
fn chosen_keys_and_buttons_are_in_the_legend_and_are_kept_and_each_launch_has_its_seed() {
    let (site, mut browser) = (Site::new(), Browser::start(WITHOUT_WEBGL));
    browser.resize(900, 700, 1.0);
    let seed = echo(&site, &mut browser);
    browser.tap("F1");
    browser.wait_for("element('bindings').rows.length > 5");
    browser.click("#bindings tr:nth-child(6) td:nth-child(2) button");
    browser.tap("Space");
    browser.click("#bindings tr:nth-child(6) td:nth-child(4) button");
    browser.eval(
        "navigator.getGamepads = () => [{ index: 0, mapping: 'standard', axes: [], buttons: [{ pressed: true }] }]",
    );
    browser.wait_for("element('bindings').rows[5].textContent === 'ASpaceMbottom'");

    assert_ne!(echo(&site, &mut browser), seed);
    assert_has(browser.eval("element('legend').innerText").as_str().unwrap(), "Space");
    browser.key("Space", true);
    browser.expect("button a");
    // If the gamepad pressed it in the very next frame, it would never have gone up.
    browser.key("Space", false);
    browser.expect("up space");
    browser.eval(
        "navigator.getGamepads = () => [{ index: 0, mapping: 'standard', axes: [], buttons: [{ pressed: true }] }]",
    );
    browser.expect("button a");
    browser.assert_clean();
}

#[test]
fn a_phone_gets_sticks_and_its_own_keyboard() {
    let (site, mut browser) = (Site::new(), Browser::start(WITHOUT_WEBGL));
    browser.call("Emulation.setTouchEmulationEnabled", json!({ "enabled": true, "maxTouchPoints": 5 }));
    browser.resize(390, 760, 1.0);
    echo(&site, &mut browser);
    let mut touch = |kind: &str, places: &[(&str, [f64; 2])]| {
        let places = places.iter().map(|&(selector, place)| browser.place(selector, place));
        let points = Vec::from_iter(places.zip(0..).map(|([x, y], id)| json!({ "x": x, "y": y, "id": id })));
        browser.call("Input.dispatchTouchEvent", json!({ "type": kind, "touchPoints": points }));
        if kind == "touchMove" {
            browser.expect("sticks 0.4 0.0 0.0 -1.0");
        }
    };
    touch("touchStart", &[("#cross", [0.5, 0.5]), ("#aim", [0.5, 0.5])]);
    touch("touchMove", &[("#cross", [0.75, 0.5]), ("#aim", [0.5, -0.5])]);
    touch("touchEnd", &[]);
    touch("touchStart", &[("#keyboard", [0.5, 0.5])]);
    touch("touchEnd", &[]);
    browser.wait_for("document.activeElement.id === 'text'");

    // Such a keyboard names no keys, and corrects the word that it is composing.
    ["t", "teh", "the"].into_iter().for_each(|word| compose(&mut browser, word));
    browser.call("Input.insertText", json!({ "text": "they" }));
    browser.eval("document.execCommand('delete')");
    browser.call("Input.insertText", json!({ "text": "\n" }));
    browser.expect("line the");
    browser.assert_clean();
}
