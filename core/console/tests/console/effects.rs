//! The modules `particles` and `transition`.

use crate::player::{BLUE, GREEN, Player, RED, assert_fails};

fn count(player: &Player, color: u32) -> usize {
    player.picture().xrgb().iter().filter(|&&pixel| pixel == color).count()
}

#[test]
fn a_particle_moves_changes_and_dies_as_its_style_says() {
    let mut player = Player::new(
        "require('particles').burst(10.5, 10.5, 1, { life = 4, speed = 2, angle = 0, gravity = 1, colors = { 0xFF0000, 0xFF } })
        while true do os.write() end",
    );
    for (x, y, color) in [(10, 10, RED), (12, 11, RED), (14, 13, BLUE), (16, 16, BLUE)] {
        assert_eq!((player.idle(1).pixel(x, y), count(&player, color)), (color, 1));
    }
    assert_eq!((count(player.idle(1), 0), player.console.statistics().processes), (448 * 252, 1));
}

#[test]
fn a_stream_follows_its_thing_and_its_particles_outlive_it() {
    let mut player = Player::new(
        "local thing = { x = 0.5, y = 5.5 }
        local pid = require('particles').stream(thing, 0.5, { speed = 0, life = 20, spr = 'dot', size = 0.25 })
        for _ = 1, 10 do os.write() thing.x = thing.x + 5 end os.kill(pid) os.wait(99)",
    );
    assert_eq!(count(player.idle(15), RED), 5);
    assert_eq!(count(player.idle(20), RED), 0);
}

#[test]
fn every_transition_covers_the_old_scene_and_uncovers_the_new_whatever_the_cameras() {
    for kind in ["'fade'", "'iris'", "'wipe'", "'wave'"] {
        let mut player = Player::new(&format!(
            "for layer = 0, 7 do gfx.camera(layer, {{ x = 99, angle = 1 }}) end
            gfx.clear(0xFF0000) os.write()
            require('transition').switch({kind}, {{ frames = 8, color = 0xFF00, direction = 'up' }})
            gfx.clear(0xFF) while true do os.write() end"
        ));
        let mut green =
            |frames| player.idle(frames).picture().xrgb().iter().map(|pixel| u64::from(pixel & GREEN)).sum::<u64>();
        let [start, hiding, hidden, still_hidden, showing, shown] = [1, 4, 4, 1, 4, 4].map(&mut green);
        assert_eq!(
            [start, hidden, still_hidden, shown].map(|sum| sum / u64::from(GREEN)),
            [0, 448 * 252, 448 * 252, 0],
            "{kind}"
        );
        assert!([hiding, showing].iter().all(|sum| (hidden / 9..hidden * 8 / 9).contains(sum)), "{kind}");
        assert_eq!(count(&player, BLUE), 448 * 252, "{kind}");
    }
}

#[test]
fn a_scene_gets_its_arguments_and_gives_its_result() {
    let main = "print(require('transition').run('fade', function(a, b) os.wait(30) return a + b end, 2, 3))";
    assert_eq!(Player::new(main).printed(), "5\n");
}

#[test]
fn mistakes_are_named() {
    assert_fails("require('particles').burst(0, 0, 1, { colour = 1 })", 1, "there is no option 'colour'");
    assert_fails("require('particles').burst(0, 0, 1, { life = {} })", 1, "'life' must be a number or a pair");
    assert_fails("require('transition').hide('spin')", 1, r#"a transition is "fade", "iris", "wipe" or "wave""#);
    assert_fails("require('transition').show('fade', { frames = 0.5 })", 1, "frames must be a whole number");
}
