use std::fs;

use crate::browser::{Browser, WITHOUT_WEBGL};
use crate::{Site, assert_has};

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
