//! Living in the frontend's GL context.

#![allow(unsafe_code, reason = "these play the frontend's part in GL")]

use std::num::NonZeroU32;

use everett_gl::Dialect;
use everett_gl::glow::{self, HasContext};
use everett_tests::carts;
use everett_tests::frontend::{Frontend, Host, RENDERERS};
use everett_tests::pictures::{assert_same, headless_idle};
use libretro_rs::sys::*;

const DIALECTS: [Dialect; 2] = [Dialect::Core, Dialect::Es];

fn with_gl<T>(frontend: &Frontend, action: impl FnOnce(&glow::Context) -> T) -> T {
    action(frontend.host().context.as_ref().unwrap().gl())
}

/// Mesa gives out small names.
fn count_textures(frontend: &Frontend) -> usize {
    let names = (1..1000).filter_map(NonZeroU32::new).map(glow::NativeTexture);
    // SAFETY: the context is current, and any name may be asked about.
    with_gl(frontend, |gl| names.filter(|&name| unsafe { gl.is_texture(name) }).count())
}

#[test]
fn a_context_that_is_destroyed_is_left_empty_and_the_next_gets_the_same_picture() {
    for dialect in DIALECTS {
        let frontend = Frontend::playing(&carts::probe(), Some(dialect));
        frontend.run_for(3);
        assert_ne!(count_textures(&frontend), 0);
        frontend.announce_context_destroy();
        assert_eq!(count_textures(&frontend), 0);
        frontend.replace_context();
        assert_same(&frontend.next_picture(), &headless_idle(&carts::probe(), 4));
    }
}

#[test]
fn a_reset_with_no_destroy_rebuilds_and_deletes_nothing_of_the_new_contexts() {
    const THEIRS: usize = 20;
    for dialect in DIALECTS {
        let frontend = Frontend::playing(&carts::probe(), Some(dialect));
        frontend.run_for(3);
        frontend.replace_context();
        for _ in 0..THEIRS {
            // SAFETY: the context is current.
            with_gl(&frontend, |gl| unsafe { gl.bind_texture(glow::TEXTURE_2D, gl.create_texture().ok()) });
        }
        assert_same(&frontend.next_picture(), &headless_idle(&carts::probe(), 4));
        frontend.announce_context_destroy();
        assert_eq!(count_textures(&frontend), THEIRS);
    }
}

#[test]
fn gl_state_leaks_neither_in_nor_out() {
    for dialect in DIALECTS {
        let frontend = Frontend::playing(&carts::probe(), Some(dialect));
        for ticks in 1..=3 {
            // SAFETY: the context is current, and none of these calls reads memory.
            with_gl(&frontend, |gl| unsafe {
                gl.enable(glow::BLEND);
                gl.blend_equation(glow::MAX);
                gl.enable(glow::SCISSOR_TEST);
                gl.scissor(5, 5, 9, 9);
                gl.viewport(3, 3, 30, 30);
                gl.pixel_store_i32(glow::UNPACK_ROW_LENGTH, 7);
                gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 8);
                gl.bind_buffer(glow::PIXEL_UNPACK_BUFFER, gl.create_buffer().ok());
            });
            let tick = frontend.run();
            assert!(tick.gl_leftovers.is_empty(), "{:x?}", tick.gl_leftovers);
            assert_same(&tick.picture.unwrap(), &headless_idle(&carts::probe(), ticks));
        }
    }
}

#[test]
fn run_ahead_in_one_instance_keeps_the_picture_moving() {
    for gl in RENDERERS {
        let frontend = Frontend::playing(&carts::probe(), gl);
        for ticks in 1..=4 {
            assert_eq!(frontend.run_hidden().picture, None);
            let state = frontend.state();
            assert_same(&frontend.next_picture(), &headless_idle(&carts::probe(), ticks + 1));
            assert!(frontend.unserialize(&state));
        }
    }
}

#[test]
fn a_second_instance_draws_without_ever_getting_a_context_reset() {
    for gl in RENDERERS {
        let first = Frontend::playing(&carts::probe(), gl);
        let second = first.second_instance(&carts::probe());
        for ticks in 1..=4 {
            first.run_hidden();
            assert!(second.unserialize(&first.state()));
            assert_same(&second.next_picture(), &headless_idle(&carts::probe(), ticks + 1));
        }
    }
}

#[test]
fn the_first_instance_draws_again_after_a_context_that_only_the_second_heard_of() {
    const HIDDEN: usize = 60;
    let first = Frontend::playing(&carts::probe(), Some(Dialect::Core));
    first.run();
    let second = first.second_instance(&carts::probe());
    for _ in 0..HIDDEN {
        first.run_hidden();
    }
    second.replace_context();
    assert_same(&first.next_picture(), &headless_idle(&carts::probe(), HIDDEN + 2));
}

#[test]
fn a_hidden_tick_draws_nothing() {
    let frontend = Frontend::playing(&carts::probe(), Some(Dialect::Core));
    let tick = frontend.run_hidden();
    assert_eq!((tick.picture, tick.samples.len(), count_textures(&frontend)), (None, 800, 0));
}

#[test]
fn a_frontend_on_another_video_driver_is_not_made_to_leave_it() {
    for (preferred, is_asked) in [
        (retro_hw_context_type_RETRO_HW_CONTEXT_VULKAN, false),
        (retro_hw_context_type_RETRO_HW_CONTEXT_NONE, false),
        (retro_hw_context_type_RETRO_HW_CONTEXT_OPENGL, true),
        (retro_hw_context_type_RETRO_HW_CONTEXT_OPENGLES2, true),
    ] {
        let frontend = Frontend::new(Host::new(None));
        frontend.host().preferred_context = Some(preferred);
        assert!(frontend.load(None));
        assert_eq!(frontend.host().calls.contains(&RETRO_ENVIRONMENT_SET_HW_RENDER), is_asked);
    }
}
