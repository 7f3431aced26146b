//! Levels and replays in the address.

use crate::browser::{Browser, WITHOUT_WEBGL};
use crate::{Site, assert_has};

/// A level lasts until B, and scores the frames in which A went down. In the menu, Y plays one as a campaign does.
const LEVELS: &str = r#"
    series.declare { { levels = enum.below(100), play = function(level)
      print("level " .. level)
      local score = 0
      repeat
        os.write()
        local pressed = os.read1("controller").pressed
        if pressed.a then score = score + os.frame() print("hit") end
      until pressed.b
      print("score " .. score)
      os.exit("done", score)
    end } }
    print("menu")
    repeat os.write() until os.read1("controller").pressed.y
    series.play(series.code(42))"#;

fn open_level(site: &Site, browser: &mut Browser, link: impl Fn(&str) -> String) -> (String, String) {
    let url = site.game("game", "title = 'Levels'", LEVELS);
    let code = site.run(&["levels", "encode", "game", "7"], 0).trim().to_owned();
    browser.open(&format!("{url}{}", link(&code)));
    browser.expect("level 7");
    (url, code)
}

fn score(browser: &mut Browser) -> String {
    browser.until("it has a score", |browser| browser.printed().iter().any(|line| line.starts_with("score")));
    let line = browser.printed().last().unwrap().to_string();
    browser.expect(&line);
    line
}

#[test]
fn the_address_names_a_lone_level_until_its_result_is_left_and_never_a_campaigns() {
    let (site, mut browser) = (Site::new(), Browser::start(WITHOUT_WEBGL));
    let (url, code) = open_level(&site, &mut browser, |code| format!("?Level={}&v=1", code.to_lowercase()));
    browser.wait_for(&format!("location.search + location.hash === '?v=1#level={code}'"));
    browser.assert_waits(&format!("Level {code}"));
    browser.wake();
    browser.tap("KeyZ");
    browser.wait_for(&format!("element('share').matches('.offered') && location.hash === '#level={code}'"));
    browser.until("the result is left", |browser| {
        browser.tap("KeyZ");
        browser.printed().contains(&"menu")
    });
    browser.tap("KeyA");
    browser.expect("level 42");
    assert_eq!(browser.eval("location.hash"), "");

    browser.load(|browser| _ = browser.eval(&format!("location.hash = 'level={code}).'")));
    browser.expect("level 7");
    for end in [".", "%22,", "_", "?from=chat", "%E2%80%9D"] {
        browser.eval(&format!("history.replaceState(null, '', '#level={code}{end}')"));
        assert_eq!(browser.eval("readAddress().level"), code, "{end}");
    }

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
fn a_friend_watches_a_score_with_their_save_untouched_and_then_tries_the_level() {
    let (site, mut browser) = (Site::new(), Browser::start(WITHOUT_WEBGL));
    let (url, code) = open_level(&site, &mut browser, |code| format!("#level={code}"));
    browser.wake();
    browser.tap("KeyX");
    browser.expect("hit");
    browser.tap("KeyZ");
    let wanted = score(&mut browser);
    browser.wait_for("element('share').matches('.offered')");
    browser.click("#share");
    let links =
        browser.eval("[...document.querySelectorAll('#share-links input')].map((it) => new URL(it.value).hash)");
    assert_eq!(links[0], format!("#level={code}"));
    let link = format!("{url}{}", links[1].as_str().unwrap());

    let storage = "JSON.stringify(Object.entries(localStorage).sort())";
    let before = browser.eval(storage);
    assert_has(before.as_str().unwrap(), "everett-save");
    browser.open(&format!("{link})."));
    browser.assert_waits("watch the replay");
    browser.wake();
    browser.tap("KeyX");
    assert_eq!(score(&mut browser), wanted);
    browser.wait_for("element('beat-it').matches('.offered')");
    browser.click("#watch-again");
    assert_eq!(score(&mut browser), wanted);
    assert_eq!(browser.eval(storage), before);

    browser.load(|browser| browser.click("#beat-it"));
    browser.expect("level 7");
    assert_eq!(browser.eval("location.hash"), links[0]);

    browser.open(&link[..link.len() - 8]);
    assert_has(&browser.notice(), "The replay in this link cannot be played: it is cut short");
    browser.click("#notice button");
    browser.expect("level 7");
    site.game("game", "title = 'Levels'", &format!("{LEVELS} -- changed"));
    browser.open(&link);
    assert_has(&browser.notice(), "another version of the game");
    browser.assert_clean();
}
