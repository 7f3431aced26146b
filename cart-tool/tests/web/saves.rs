use std::fs;

use serde_json::json;

use crate::browser::{Browser, WITHOUT_WEBGL};
use crate::{Site, assert_has};

/// Counts presses of A. It reports each once A is up again, so that the next is a new press.
const COUNTER: &str = r#"
    local count = save.read() or 0
    print("found " .. count)
    while true do
      if os.read1("controller").pressed.a then
        count = count + 1
        save.write(count)
        repeat os.write() until not os.read1("controller").a
        print("saved " .. count)
      end
      os.write()
    end"#;
const MANIFEST: &str = "title = 'Snake'\nid = 'mine'";

fn count_to(browser: &mut Browser, count: u32) {
    browser.tap("KeyX");
    browser.expect(&format!("saved {count}"));
}

#[test]
fn a_save_outlasts_a_reload_a_rebuild_a_move_and_a_new_title_and_no_other_game_finds_it() {
    let (site, mut browser) = (Site::new(), Browser::start(WITHOUT_WEBGL));
    browser.open(&site.game("game", MANIFEST, COUNTER));
    count_to(&mut browser, 1);
    browser.load(|browser| _ = browser.call("Page.reload", json!({})));
    browser.expect("found 1");
    browser.open(&site.game("moved", "title = 'Worm'\nid = 'mine'", &format!("{COUNTER} -- rebuilt")));
    browser.expect("found 1");
    let backups = "Object.keys(localStorage).filter((key) => key.endsWith('-backup-1')).length";
    assert_eq!(browser.eval(backups), 1, "Worm may be a copy that has kept the id");

    let others = ["title = 'Snake'\nid = 'yours'", "title = 'Snake'", "title = 'Snake'"];
    for (number, manifest) in others.iter().enumerate() {
        browser.open(&site.game(&format!("other-{number}"), manifest, COUNTER));
        browser.expect("found 0");
        count_to(&mut browser, 1);
    }
    fs::rename(site.path("other-2"), site.path("renamed")).unwrap();
    browser.open(&site.export("renamed"));
    browser.expect("found 1");
    let note = site.run(&["export", "renamed", "--web"], 0);
    let line = note.split("cart.toml with: ").nth(1).unwrap();
    browser.open(&site.game("moved-too", &format!("{line}title = 'Snake'"), COUNTER));
    browser.expect("found 1");
    browser.assert_clean();
}

#[test]
fn two_new_games_of_one_name_have_different_ids() {
    let site = Site::new();
    let [first, second] = ["a/snake", "b/snake"].map(|folder| {
        site.run(&["new", folder], 0);
        cart_tool::project::compile(&site.path(folder)).unwrap().metadata.id.unwrap()
    });
    assert_ne!(first, second);
}

#[test]
fn a_state_is_downloaded_and_opened_without_replacing_the_save() {
    let (site, mut browser) = (Site::new(), Browser::start(WITHOUT_WEBGL));
    let url = site.game("game", MANIFEST, COUNTER);
    browser.open(&url);
    browser.call("Page.setDownloadBehavior", json!({ "behavior": "allow", "downloadPath": site.path("") }));
    count_to(&mut browser, 1);
    browser.tap("F2");
    let state = site.path("Snake.state");
    browser.until("it is downloaded", |_| fs::metadata(&state).is_ok_and(|file| file.len() > 0));
    assert_has(&site.run(&["recover", "Snake.state"], 0), " 1 a\n");
    count_to(&mut browser, 2);

    browser.choose_state(&site.path("game/main.lua"));
    assert_has(&browser.notice(), "main.lua was not loaded: this is not an Everett state");
    browser.click("#notice button");
    count_to(&mut browser, 3);

    let save = browser.eval("JSON.stringify(localStorage)");
    browser.eval(
        "const load = player.game.load_state;
        player.game.load_state = (state) => { load.call(player.game, state); window.isRestored = true }",
    );
    browser.choose_state(&state);
    browser.wait_for("window.isRestored");
    browser.wake();
    browser.eval("for (let tick = 0; tick < 3; tick++) player.tick()");
    assert_eq!(browser.eval("JSON.stringify(localStorage)"), save);
    browser.tap("KeyX");
    assert_has(&browser.prompt(), "does not follow from your stored save");
    browser.open(&url);
    browser.expect("found 3");
    browser.assert_clean();
}

#[test]
fn a_second_tab_asks_takes_no_stray_key_and_keeps_both_saves() {
    let (site, mut browser) = (Site::new(), Browser::start(WITHOUT_WEBGL));
    let url = site.game("game", MANIFEST, COUNTER);
    browser.open(&url);
    browser.expect("found 0");
    let first = browser.new_tab();
    browser.open(&url);
    (1..=3).for_each(|count| count_to(&mut browser, count));

    browser.tab = first;
    browser.call("Page.bringToFront", json!({}));
    browser.tap("KeyX");
    let question = browser.prompt();
    let year = browser.eval("new Date().getFullYear()").to_string();
    ["another window or tab", &year, "\n  3\n", "\n  1\n"].iter().for_each(|part| assert_has(&question, part));
    let press = |browser: &mut Browser, keys: &str| {
        for key in keys.split(' ') {
            browser.tap(key);
            browser.eval("player.tick(); player.tick(); player.promptView.update()");
        }
    };
    press(&mut browser, "Enter Enter Space Escape Escape KeyX F3 Enter");
    assert_eq!(browser.prompt(), question);
    press(&mut browser, "ArrowDown ArrowDown ArrowDown Enter");
    browser.expect("saved 1");

    browser.open(&url);
    browser.expect("found 1");
    browser.click("#saves");
    browser.answer(": 3");
    browser.answer("Make it your save");
    browser.expect("found 3");
    browser.assert_clean();
}

#[test]
fn a_save_of_the_first_release_is_carried_over_once_and_a_damaged_one_has_a_way_out() {
    let (site, mut browser) = (Site::new(), Browser::start(WITHOUT_WEBGL));
    let url = site.game("game", "title = 'My: game'\nid = 'mine'", COUNTER);
    browser.open(&url);
    browser.eval(r"localStorage['everett-save-4ca3277b0ce44a8b'] = btoa('EVS\x01\x03\x07')");
    for count in [7, 8] {
        browser.open(&url);
        browser.expect(&format!("found {count}"));
        count_to(&mut browser, count + 1);
    }

    for damaged in ["'not base64!'", r"btoa('EVS\x01\x63')"] {
        browser.eval(&format!("localStorage['everett-save-' + element('cart').dataset.saveKey] = {damaged}"));
        browser.open(&url);
        assert_has(&browser.prompt(), "The save is damaged");
        browser.answer("last good copy");
        browser.expect("found 9");
        assert_eq!(browser.eval(&format!("Object.values(localStorage).includes({damaged})")), true);
    }
    browser.assert_clean();
}

#[test]
fn a_save_that_full_storage_refuses_is_shown_and_stored_once_there_is_room() {
    let (site, mut browser) = (Site::new(), Browser::start(WITHOUT_WEBGL));
    let url = site.game("game", MANIFEST, COUNTER);
    browser.open(&url);
    browser.eval(
        "for (let size = 1 << 23; size > 0; size >>= 1) try { localStorage.junk = (localStorage.junk ?? '') + 'x'.repeat(size) } catch {}",
    );
    browser.tap("KeyX");
    assert_has(&browser.notice(), "will not keep your progress");
    browser.click("#notice button");
    browser.wait_for("element('status').textContent.includes('not stored')");
    browser.eval("delete localStorage.junk");
    browser.wait_for("!element('status').textContent.includes('not stored')");
    browser.open(&url);
    browser.expect("found 1");
}
