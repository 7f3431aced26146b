//! The game never plays unattended.

use crate::Site;
use crate::browser::{Browser, WITHOUT_WEBGL};

const GAME: &str = r#"
    print("started")
    while true do
      local pressed = os.read1("controller").pressed
      if pressed.start or os.read1("mouse").pressed.left then error("the press that woke it reached the game") end
      if pressed.a then print("a") end
      os.write()
    end"#;

#[test]
fn it_waits_without_the_focus_under_the_file_picker_and_after_a_state_and_stays_muted() {
    let (site, mut browser) = (Site::new(), Browser::start(WITHOUT_WEBGL));
    let url = site.game("game", "title = 'Waits'\nmouse = true", GAME);
    site.run(&["run", "game", "--frames", "9", "--save-state", "game.state"], 0);
    let assert_plays = |browser: &mut Browser| {
        browser.wait_for("player.isPlaying && element('status').hidden");
        browser.tap("KeyX");
        browser.expect("a");
    };
    browser.open(&url);
    browser.expect("started");

    browser.eval("dispatchEvent(new Event('blur'))");
    browser.assert_waits("to play");
    browser.click("#screen");
    assert_plays(&mut browser);

    browser.eval("element('state-file').click = () => {}");
    browser.tap("F4");
    browser.assert_waits("to play");
    browser.tap("Enter");
    assert_plays(&mut browser);

    browser.choose_state(&site.path("game.state"));
    browser.assert_waits("to play");
    browser.tap("Enter");
    assert_plays(&mut browser);

    browser.eval("element('mute').click()");
    browser.open(&url);
    assert_eq!(browser.eval("player.speaker.isMuted && element('mute').textContent"), "Unmute");
    browser.assert_clean();
}
