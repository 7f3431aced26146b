//! What the page does about slow networks, slow WebGL and odd gamepads.

use std::fs;

use crate::browser::{Browser, WITH_WEBGL, WITHOUT_WEBGL};
use crate::{Site, controls};

const GREY: &str = "gfx.clear(0x808080) while true do os.write() end";

#[test]
fn a_page_that_has_half_arrived_shows_half_a_bar() {
    let (site, mut browser) = (Site::new(), Browser::start(WITHOUT_WEBGL));
    let url = site.game("game", "title = 'Grey'", GREY);
    let page = fs::read_to_string(site.path("game.html")).unwrap();
    let ends = Vec::from_iter(page.match_indices("<i></i>").map(|(at, _)| at));
    fs::write(site.path("half.html"), &page[..ends[ends.len() / 2]]).unwrap();
    browser.visit(&site.url("half.html"));
    browser.until("about half of the bar's 224 pixels are filled", |browser| {
        (100..=116).contains(&browser.screenshot()[126].iter().filter(|&&pixel| pixel == 0xEE_EEEE).count())
    });
    browser.open(&url);
    browser.until("the bar has gone", |browser| browser.screenshot()[126] == [0x80_8080; 448]);
}

#[test]
fn software_webgl_is_given_up_by_its_name_or_by_its_speed() {
    let (site, mut browser) = (Site::new(), Browser::start(WITH_WEBGL));
    browser.open(&site.game("game", "title = 'Grey'", GREY));
    browser.eval("player.display.use(undefined); player.display.openWebGl()");
    let is_named = browser.eval("isSoftwareWebGl(document.createElement('canvas').getContext('webgl2'))");
    assert_eq!(browser.eval("!player.display.webGl"), is_named);
    assert!(is_named == true || !browser.is_chromium());

    // With these times for a frame, is it in software after ten seconds?
    for (webgl, software, wanted) in [(17, 17, false), (300, 17, true), (33, 33, false), (50, 90, false)] {
        let script = format!(
            "(() => {{
              const trial = new SpeedTrial();
              for (let now = 0; now < 10000; now += trial.prefersSoftware ? {software} : {webgl}) trial.refresh(now, true);
              return trial.prefersSoftware;
            }})()"
        );
        assert_eq!(browser.eval(&script), wanted, "{webgl} ms against {software} ms");
    }
    browser.assert_clean();
}

#[test]
fn the_crt_look_is_remembered_and_is_in_no_hash() {
    let (site, mut browser) = (Site::new(), Browser::start(WITHOUT_WEBGL));
    let url = site.game("game", "title = 'Grey'", GREY);
    browser.open(&url);
    browser.until("it is drawn", |browser| browser.screenshot()[126][0] == 0x80_8080);
    let hashes = browser.eval("player.game.hashes()");
    browser.click_at([200.0, 200.0], "left");
    browser.click("#crt");
    browser.open(&url);
    // With no room kept for the bar, the picture is at a whole scale.
    browser.eval("keepBar(false)");
    browser.resize(896, 504, 1.0);
    browser.until("it has scan lines", |browser| {
        let rows = browser.screenshot();
        rows[300][300] & 255 > 0x80 && (1..0x60).contains(&(rows[301][300] & 255))
    });
    assert_eq!(browser.eval("player.game.hashes()"), hashes);
    browser.assert_clean();
}

#[test]
fn a_gamepad_with_no_standard_layout_is_guessed_and_can_be_set_up() {
    let site = Site::new();
    let mut browser = controls::echo(&site);
    let plug = "window.hold = (count, pressed, axes) => {
      const buttons = Array.from({ length: count }, (_, button) => ({ pressed: pressed.includes(button) }));
      navigator.getGamepads = () => [{ id: `pad of ${count}`, index: 0, mapping: '', buttons, axes }];
    }";
    browser.eval(plug);
    for (held, wanted) in [
        ("11, [0, 7], [0, 0, -1, 0, 0, -1, -1, 0]", "[1left 1b 1start]"),
        ("12, [1, 8], [0, 0, 0, 0, 0, 0, 0, 0, 0, 1]", "[1up 1left 1a 1select]"),
        ("12, [], [0, 0, 0, 0, 0, 0, 0, 0, 0, 9 / 7]", "[]"),
        ("10, [2], [1, 0]", "[1right 1b]"),
        ("13, [], [0, 0]", "[]"),
    ] {
        browser.eval(&format!("hold({held})"));
        browser.expect(wanted);
    }

    browser.eval("void setUpGamepad()");
    for (step, name) in "up down left right A B X Y L R Select Start".split(' ').enumerate() {
        browser.wait_for(&format!("element('pad-setup-text').textContent.includes('press {name}')"));
        let held = if step == 0 { "[], [1, 0]".into() } else { format!("[{}], [0, 0]", 12 - step) };
        browser.eval(&format!("hold(13, {held}); new Promise(requestAnimationFrame).then(() => hold(13, [], [0, 0]))"));
    }
    browser.wait_for("!isDialogOpen()");
    browser.open(&site.url("echo.html"));
    browser.eval(&format!("{plug}; hold(13, [8, 1], [0, 0])"));
    browser.expect("[1a 1start]");
    browser.assert_clean();
}
