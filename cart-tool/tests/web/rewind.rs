use serde_json::json;

use crate::browser::{Browser, WITHOUT_WEBGL};
use crate::{Site, assert_has};

/// Counts presses of A in the blue of its background.
const COUNTER: &str = r#"
    local count = 0
    while true do
      local pad = os.read1("controller")
      if pad.pressed.a then count = count + 1 print("count " .. count) end
      assert(not pad.b, "oops")
      gfx.clear(0xFF0000 + count)
      os.write()
    end"#;

#[track_caller]
fn wait_for_count(browser: &mut Browser, count: u32) {
    browser.until(&format!("it shows {count}"), |browser| browser.screenshot()[100][100] == 0xFF0000 + count);
}

fn count_to(browser: &mut Browser, count: u32) {
    browser.tap("KeyX");
    wait_for_count(browser, count);
}

#[test]
fn holding_r_or_the_button_goes_back_even_from_an_error_and_the_play_goes_on_from_there() {
    let (site, mut browser) = (Site::new(), Browser::start(WITHOUT_WEBGL));
    browser.open(&site.game("game", "title = 'Counter'", COUNTER));
    wait_for_count(&mut browser, 0);
    count_to(&mut browser, 1);
    count_to(&mut browser, 2);
    browser.key("KeyR", true);
    wait_for_count(&mut browser, 0);
    browser.key("KeyR", false);
    count_to(&mut browser, 1);

    browser.tap("KeyZ");
    assert_has(&browser.notice(), "oops");
    browser.click("#notice button");
    let [x, y] = browser.place("#rewind", [0.5, 0.5]);
    let mouse = |browser: &mut Browser, kind, button| {
        browser.call("Input.dispatchMouseEvent", json!({ "type": kind, "x": x, "y": y, "button": button }));
    };
    mouse(&mut browser, "mouseMoved", "none");
    mouse(&mut browser, "mousePressed", "left");
    wait_for_count(&mut browser, 0);
    mouse(&mut browser, "mouseReleased", "left");
    count_to(&mut browser, 1);

    browser.tap("F1");
    let help = browser.eval("dialog('manual').innerText");
    assert_has(help.as_str().unwrap(), "Hold R");
    assert_has(help.as_str().unwrap(), "Select\tRShift\t9");
    browser.assert_clean();
}
