use std::fs;

use crate::browser::{Browser, WITHOUT_WEBGL};
use crate::{Site, assert_has};

const LEVELS: &str = r#"
    series.declare { { levels = enum.below(100), play = function(level)
      print("level " .. level)
      repeat os.write() until os.read1("controller").pressed.b
    end } }
    print("menu")
    repeat os.write() until os.read1("controller").pressed.a
    series.link(series.code(42))
    series.play(series.code(42))
    series.link()"#;

#[test]
fn a_new_game_is_one_page_that_plays_with_sound_after_the_first_key() {
    let site = Site::new();
    site.run(&["new", "fresh"], 0);
    let url = site.export("fresh");
    let html = fs::read_to_string(site.path("fresh.html")).unwrap();
    assert_has(&html, "Permission is hereby granted");
    assert_has(&html, "glow-");

    site.run(&["build", "fresh"], 0);
    site.export("fresh.cart");
    assert!(fs::read_to_string(site.path("fresh.html")).unwrap() == html, "the folder and its cart differ");

    let mut browser = Browser::start(WITHOUT_WEBGL);
    browser.open(&url);
    browser.until("the game is drawn", |browser| browser.screenshot()[250][0] == 0x1B2140);
    let before = browser.screenshot()[126][224];
    assert_ne!(before, 0x1B2140, "the hero starts in the middle");
    browser.key("ArrowDown", true);
    browser.until("the hero has left", |browser| browser.screenshot()[126][224] != before);
    browser.wait_for("player.speaker.context?.state === 'running'");
    browser.assert_clean();
}

#[test]
fn a_title_and_an_error_stay_text() {
    let text = "</title></script><img src=x onerror=alert(1)>&amp; {{cart}} é";
    let (site, mut browser) = (Site::new(), Browser::start(WITHOUT_WEBGL));
    browser.open(&site.game("game", &format!("title = '{text}'"), &format!("error('{text}')")));
    assert_has(&browser.notice(), &format!("main.lua:1: {text}"));
    assert_eq!(browser.eval("document.title"), text);
    assert_eq!(browser.eval("document.querySelector('h1').textContent"), text);
    assert_eq!(browser.eval("document.images.length"), 0);
    browser.assert_clean();
}

#[test]
fn the_address_names_the_level() {
    let (site, mut browser) = (Site::new(), Browser::start(WITHOUT_WEBGL));
    let url = site.game("game", "title = 'Levels'", LEVELS);
    let code = |level| site.run(&["levels", "encode", "game", level], 0).trim().to_owned();

    browser.open(&format!("{url}?Level={}&v=1", code("7").to_lowercase()));
    browser.expect("level 7");
    browser.wait_for(&format!("location.search + location.hash === '?v=1#level={}'", code("7")));
    browser.tap("KeyZ");
    browser.expect("menu");
    browser.wait_for("location.hash === ''");
    browser.tap("KeyX");
    browser.wait_for(&format!("location.hash === '#level={}'", code("42")));
    browser.load(|browser| _ = browser.eval(&format!("location.hash = 'level={}'", code("8"))));
    browser.expect("level 8");

    for (level, why) in [("A70", "has a mistake"), ("100", "has no level 100"), ("%3Cb%3E", "\"<b>\" in this link")] {
        browser.open(&format!("{url}#level={level}"));
        assert_has(&browser.notice(), why);
        browser.click("#notice button");
        browser.expect("menu");
    }
    browser.open(&format!("{}#level=1", site.game("plain", "title = 'Plain'", "")));
    assert_has(&browser.notice(), "this game has no level codes");
    browser.assert_clean();
}

#[test]
fn a_wrong_output_or_a_broken_game_replaces_nothing() {
    let site = Site::new();
    site.game("game", "title = 'Game'", "return 1");
    assert_has(&site.run(&["export", "game", "--web", "-o", "game/main.lua"], 1), "does not end in .html");
    assert_eq!(fs::read_to_string(site.path("game/main.lua")).unwrap(), "return 1");

    let page = fs::read(site.path("game.html")).unwrap();
    fs::write(site.path("game/main.lua"), "return return").unwrap();
    assert_has(&site.run(&["export", "game", "--web"], 1), "main.lua");
    assert!(fs::read(site.path("game.html")).unwrap() == page);
}
