//! Nothing covers the picture.

use serde_json::json;

use crate::browser::{Browser, WITHOUT_WEBGL};
use crate::{Site, assert_has};

const TWO_PLAYERS: &str =
    "while true do local pad = os.read('controller')[2] print(pad.a and pad.dx or '') os.wait(9) end";
const EVERYTHING: &str = "local pad = os.read1('controller')
    print(pad.lx, pad.rx, pad.a, pad.b, pad.x, pad.y, pad.l, pad.r, pad.start, pad.select) os.wait(1 << 30)";

/// What is shown, after checking that all of it is in the window and that no two parts overlap.
const PARTS: &str = "(() => {
    const parts = [...document.querySelectorAll('#screen, #legend span, nav button, .stick, #face, .small div')]
      .map((it) => [it.id || it.dataset.button || 'key', it.getBoundingClientRect()])
      .filter(([, box]) => box.width > 0);
    const stage = element('stage').getBoundingClientRect();
    const shared = (a, b) => Math.min(
      Math.min(a.right, b.right) - Math.max(a.left, b.left), Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
    parts.forEach(([name, box], index) => {
      if (Math.min(box.left, box.top, stage.right - box.right, stage.bottom - box.bottom) < -0.5) throw `${name} is cut off`;
      for (const [other, otherBox] of parts.slice(0, index)) if (shared(box, otherBox) > 0.5) throw `${name} covers ${other}`;
    });
    return parts.map(([name]) => name).join(' ');
})()";

/// Gives what is shown, and the picture's width.
fn at_size(browser: &mut Browser, width: u32, height: u32, density: f64) -> (String, u64) {
    browser.resize(width, height, density);
    browser.wait_for(&format!("element('stage').clientWidth === {width}"));
    browser.eval("new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame))");
    (browser.eval(PARTS).as_str().unwrap().into(), browser.eval("element('screen').clientWidth").as_u64().unwrap())
}

#[test]
fn both_players_keys_stay_under_the_picture() {
    let (site, mut browser) = (Site::new(), Browser::start(WITHOUT_WEBGL));
    browser.open(&site.game("game", "title = 'Two'", TWO_PLAYERS));
    browser.tap("KeyX");
    for (width, height, least) in [(1000, 600, 896), (640, 360, 448), (896, 504, 800)] {
        let (parts, picture) = at_size(&mut browser, width, height, 1.0);
        assert_has(&parts, "screen key key key key share");
        assert!(picture >= least, "{picture} pixels in {width}x{height}");
    }
    assert_eq!(browser.eval("element('legend').textContent"), "Player 1↑←↓→XPlayer 2IJKLM");

    browser.tap("F1");
    browser.eval("element('keep-bar').click()");
    assert_eq!(browser.eval("element('screen').clientWidth"), 896);
    browser.assert_clean();
}

#[test]
fn a_phone_gets_only_the_buttons_in_use_and_none_over_the_picture() {
    let (site, mut browser) = (Site::new(), Browser::start(WITHOUT_WEBGL));
    browser.call("Emulation.setTouchEmulationEnabled", json!({ "enabled": true, "maxTouchPoints": 5 }));
    for (settings, main, wanted) in [
        ("mouse = true", "os.wait(1 << 30)", "screen share"),
        ("sticks = true\nkeyboard = true", EVERYTHING, "screen l select cross start r face aim keyboard share"),
        ("", TWO_PLAYERS, "screen cross face share"),
    ] {
        browser.open(&site.game("game", &format!("title = 'Phone'\n{settings}"), main));
        for (width, height, least) in [(667, 331, 430), (375, 553, 375), (320, 454, 320), (844, 390, 540)] {
            let (parts, picture) = at_size(&mut browser, width, height, 2.0);
            assert_has(&parts, wanted);
            assert!(picture >= least, "{picture} pixels in {width}x{height}");
        }
    }
    let buttons = "[...document.querySelectorAll('[data-button]:not([hidden])')].map((it) => it.dataset.button).join()";
    assert_eq!(browser.eval(buttons), "a");
    browser.eval("element('help').click(); element('all-buttons').click()");
    assert_has(browser.eval("dialog('manual').innerText").as_str().unwrap(), "left thumb");
    browser.wait_for(&format!("{buttons} === 'l,select,start,r,x,y,a,b'"));
    browser.assert_clean();
}
