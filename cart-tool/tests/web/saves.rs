use std::fs;

use serde_json::json;

use crate::chromium::{Chromium, WITHOUT_WEBGL};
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

fn count_to(browser: &mut Chromium, count: u32) {
    browser.tap("KeyX");
    browser.expect(&format!("saved {count}"));
}

#[test]
fn a_save_outlasts_a_reload_a_rebuild_and_a_move_and_no_other_game_finds_it() {
    let (site, mut browser) = (Site::new(), Chromium::start(WITHOUT_WEBGL));
    browser.open(&site.game("game", MANIFEST, COUNTER));
    count_to(&mut browser, 1);
    browser.load(|browser| _ = browser.call("Page.reload", json!({})));
    browser.expect("found 1");
    browser.open(&site.game("moved", MANIFEST, &format!("{COUNTER} -- rebuilt")));
    browser.expect("found 1");

    let others = ["title = 'Snake'\nid = 'yours'", "title = 'Worm'\nid = 'mine'", "title = 'Snake'", "title = 'Snake'"];
    for (number, manifest) in others.iter().enumerate() {
        browser.open(&site.game(&format!("other-{number}"), manifest, COUNTER));
        browser.expect("found 0");
        count_to(&mut browser, 1);
    }
    let note = site.run(&["export", "other-3", "--web"], 0);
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
fn a_tab_asks_before_it_replaces_the_save_of_another() {
    let (site, mut browser) = (Site::new(), Chromium::start(WITHOUT_WEBGL));
    let url = site.game("game", MANIFEST, COUNTER);
    browser.open(&url);
    browser.expect("found 0");
    let first = browser.new_tab();
    browser.open(&url);
    (1..=3).for_each(|count| count_to(&mut browser, count));

    let second = std::mem::replace(&mut browser.tab, first);
    browser.call("Page.bringToFront", json!({}));
    browser.tap("KeyX");
    assert_has(&browser.notice(), "another tab");
    browser.load(|browser| browser.click("#notice button:first-child"));
    browser.expect("found 3");
    (4..=5).for_each(|count| count_to(&mut browser, count));

    browser.tab = second;
    browser.call("Page.bringToFront", json!({}));
    browser.tap("KeyX");
    browser.notice();
    browser.click("#notice button:last-child");
    browser.expect("saved 4");
    browser.open(&url);
    browser.expect("found 4");
}

#[test]
fn a_state_is_downloaded_and_opened_without_replacing_the_save() {
    let (site, mut browser) = (Site::new(), Chromium::start(WITHOUT_WEBGL));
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

    let save = browser.eval("localStorage[player.saves.key]");
    browser.eval(
        "const load = player.game.load_state;
        player.game.load_state = (state) => { load.call(player.game, state); window.isRestored = true }",
    );
    browser.choose_state(&state);
    browser.wait_for("window.isRestored");
    browser.eval("for (let tick = 0; tick < 3; tick++) player.tick()");
    assert_eq!(browser.eval("localStorage[player.saves.key]"), save);
    count_to(&mut browser, 2);
    browser.assert_clean();
}
