//! Carts, frontends and drivers at their worst.

use std::thread;
use std::time::Duration;

use everett_console::limits::MAX_TICKS_PER_FRAME;
use everett_gl::Dialect;
use everett_tests::carts;
use everett_tests::frontend::{Frontend, Host, RENDERERS};
use everett_tests::pictures::{assert_same, headless_idle};
use everett_video::Picture;
use libretro_rs::sys::*;

use crate::assert_told;

fn logged_errors(frontend: &Frontend) -> String {
    let host = frontend.host();
    let errors = host.log.iter().filter(|(level, _)| *level == retro_log_level_RETRO_LOG_ERROR);
    errors.map(|(_, line)| line.as_str()).collect::<Vec<_>>().join("\n")
}

/// Whether the top of a picture is that of the error screen: its background and heading.
fn is_error_screen(picture: &Picture) -> bool {
    let heading = ..24 * everett_video::WIDTH;
    picture.xrgb()[heading] == headless_idle(&everett_library::cart("Test", "error()"), 1).xrgb()[heading]
}

#[test]
fn a_frontend_that_refuses_every_environment_call_still_gets_a_game() {
    let mut host = Host::new(Some(Dialect::Core));
    host.refuses = Some(|_| true);
    let cart = carts::each_frame("gfx.clear(os.read1('controller').a and 0xFF8010 or 0) os.rumble(1, 5)");
    let frontend = Frontend::new(host).with_cart(&cart);
    let state = frontend.state();
    frontend.host().hold(0, 1 << RETRO_DEVICE_ID_JOYPAD_A);
    // libretro's default format has five bits a channel.
    assert_same(&frontend.next_picture(), &Picture::from_fn(|_, _| 0xF88010));
    assert!(!frontend.unserialize(&[]) && frontend.unserialize(&state));
}

#[test]
fn game_time_ignores_the_hosts_clock() {
    let cart = carts::each_frame("gfx.text(os.clock() .. ' ' .. os.time() .. ' ' .. math.random(999), 0, 0, 0xFFFFFF)");
    let [flat_out, throttled] = [(); 2].map(|()| Frontend::playing(&cart, None));
    let ticks = flat_out.run_for(12);
    assert_ne!(ticks[0], ticks[11]);
    // Over a second in all, so that even a clock of whole seconds would show.
    for tick in ticks {
        thread::sleep(Duration::from_millis(100));
        assert_eq!(throttled.run(), tick);
    }
    assert!(throttled.state() == flat_out.state());
}

#[test]
fn a_lua_error_is_logged_once_and_shown_until_a_reset() {
    let cart = carts::each_frame("gfx.clear(0x00FF00) assert(os.frame() < 2, 'no more')");
    for gl in RENDERERS {
        let frontend = Frontend::playing(&cart, gl);
        frontend.run_for(5);
        let errors = logged_errors(&frontend);
        assert!(errors.contains("no more") && errors.contains("main.lua:2"), "{errors}");
        assert_eq!(errors.matches("traceback").count(), 1, "{errors}");
        assert_same(&frontend.next_picture(), &headless_idle(&cart, 6));
        frontend.reset();
        assert_eq!(frontend.next_picture().pixel(0, 0), 0x00FF00);
    }
}

#[test]
fn an_endless_loop_gives_back_every_tick_and_ends_on_the_error_screen() {
    // Most of its steps go on copying, which is quick even in an unoptimised build.
    let cart = everett_library::cart("Test", "local text = ('x'):rep(50000)\nwhile true do local _ = text .. 'y' end");
    let frontend = Frontend::playing(&cart, None);
    for _ in 1..MAX_TICKS_PER_FRAME {
        frontend.run_hidden();
    }
    assert_eq!(logged_errors(&frontend), "");
    assert!(is_error_screen(&frontend.next_picture()));
    assert!(logged_errors(&frontend).contains("main.lua:2"));
}

#[test]
fn a_panic_stays_inside_the_core_and_shows_the_error_screen() {
    let frontend = Frontend::playing(&carts::probe(), Some(Dialect::Core));
    frontend.run_hidden();
    let (state, save) = (frontend.state(), frontend.read_memory(RETRO_MEMORY_SAVE_RAM));
    let panic = || {
        // glow panics on a call to a function that the driver lacks.
        frontend.host().missing_gl_function = Some(c"glDrawArraysInstanced");
        frontend.replace_context();
        assert!(frontend.run_for(3).iter().all(|tick| tick.picture.is_none()));
        assert_told(&frontend, "glDrawArraysInstanced");

        frontend.host().missing_gl_function = None;
        frontend.replace_context();
        assert!(is_error_screen(&frontend.next_picture()));
        assert!(!frontend.serialize(&mut state.clone()));
        assert_eq!(frontend.read_memory(RETRO_MEMORY_SAVE_RAM), save);
    };
    panic();
    assert!(frontend.unserialize(&state));
    assert_same(&frontend.next_picture(), &headless_idle(&carts::probe(), 2));
    panic();
    frontend.reset();
    assert_same(&frontend.next_picture(), &headless_idle(&carts::probe(), 1));
}

#[test]
fn negative_huge_and_nan_angles_and_scales_draw_alike_in_every_renderer() {
    const ANGLES: usize = 12;
    let sweep = "
        local numbers = { 0, 1, -1, -2.5, 1e-9, 40, -1e9, 1e30, 1e300, math.huge, -math.huge, 0 / 0 }
        for _, angle in ipairs(numbers) do
          for pass, sx in ipairs(numbers) do
            for row, sy in ipairs(numbers) do
              -- One sprite can cover the screen, so the large ones go underneath.
              local layer = (math.abs(sx) < 3 and 1 or 0) + (math.abs(sy) < 3 and 1 or 0)
              gfx.draw { spr = 'digits', x = 34 * pass, y = 19 * row, angle = angle, sx = sx, sy = sy, layer = layer }
            end
          end
          os.write()
        end";
    let mut cart = carts::tennis();
    cart.sources.insert("main.lua".into(), sweep.into());
    let [software, with_gl @ ..] = RENDERERS.map(|gl| {
        let frontend = Frontend::playing(&cart, gl);
        let pictures: Vec<_> = (0..ANGLES).map(|_| frontend.next_picture()).collect();
        assert_eq!(logged_errors(&frontend), "");
        pictures
    });
    assert_ne!(software[0], software[1]);
    for (actual, expected) in with_gl.iter().flat_map(|pictures| pictures.iter().zip(&software)) {
        assert_same(actual, expected);
    }
}
