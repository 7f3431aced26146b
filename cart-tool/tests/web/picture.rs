use cart_tool::project;
use cart_tool::renderer::Renderer;
use everett_console::{Console, Input};
use everett_video::{HEIGHT, Picture, WIDTH};

use crate::Site;
use crate::browser::{Browser, WITH_WEBGL};

/// It stands still and has no blend, so both renderers must give it exactly.
const STILL: &str = r#"
    gfx.clear(0x203040)
    while true do
      for n = 1, 60 do gfx.draw(gfx.invader(n * 523), n * 7, 20 + n * 37 % 220, n / 5, 1 + n % 6) end
      gfx.circle(100, 200, 30, 0xFF8000)
      gfx.text("Crisp", 3, 241, 0x00FF80)
      os.write()
    end"#;

/// The window shows the picture, centred at a whole scale, and black around it.
#[track_caller]
fn expect_picture(browser: &mut Browser, picture: &Picture, scale: usize) {
    browser.until("the picture is exact", |browser| {
        let rows = browser.screenshot();
        let (left, top) = ((rows[0].len() - scale * WIDTH) / 2, (rows.len() - scale * HEIGHT) / 2);
        let wanted = |x: usize, y: usize| {
            let (x, y) = (x.wrapping_sub(left) / scale, y.wrapping_sub(top) / scale);
            if x < WIDTH && y < HEIGHT { picture.pixel(x, y) } else { 0 }
        };
        rows.iter().zip(0..).all(|(row, y)| row.iter().zip(0..).all(|(&pixel, x)| pixel == wanted(x, y)))
    });
}

#[test]
fn webgl_draws_the_software_picture_at_whole_scales_and_survives_the_loss_of_its_context() {
    let (site, mut browser) = (Site::new(), Browser::start(WITH_WEBGL));
    browser.open(&format!("{}?renderer=webgl", site.game("still", "title = 'Still'", STILL)));
    let mut console = Console::new(&project::load(&site.path("still")).unwrap()).unwrap();
    console.tick(Input::default());
    let picture = Renderer::software().render(&console.frame()).clone();

    assert_eq!(browser.eval("!!player.display.webGl"), true);
    // Paused, so that only the page's own redrawing can bring the picture back.
    browser.eval("player.tick(); player.game.toggle_pause(); player.display.isStale = true");
    browser.eval("keepBar(false); element('bar').hidden = true; element('status').style.opacity = 0");
    for (width, height, density, scale) in [(448, 252, 1.0, 1), (1001, 600, 1.0, 2), (1000, 600, 1.5, 3)] {
        if density == 1.0 || browser.is_chromium() {
            browser.resize(width, height, density);
            expect_picture(&mut browser, &picture, scale);
        }
    }

    browser.resize(448, 252, 1.0);
    browser.eval("window.loser = element('webgl').getContext('webgl2').getExtension('WEBGL_lose_context')");
    browser.eval("loser.loseContext()");
    browser.wait_for("!player.display.webGl");
    expect_picture(&mut browser, &picture, 1);
    browser.eval("loser.restoreContext()");
    browser.wait_for("!!player.display.webGl");
    expect_picture(&mut browser, &picture, 1);
    browser.assert_clean();
}
