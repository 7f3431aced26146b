//! Living in a frontend's context.

#![allow(unsafe_code, reason = "these play the frontend's part in GL")]

use everett_gl::glow::{self, HasContext};
use everett_gl::{Dialect, GlRenderer, HeadlessContext, framebuffer_from_id};
use everett_video::render_reference;
use everett_video::scenes::Scene;

use crate::{DIALECTS, assert_no_error};

fn scene(seed: u64) -> Scene {
    let mut scene = Scene::with_varied_art(seed);
    scene.add_random_sprites(60);
    scene
}

#[track_caller]
fn check(context: &HeadlessContext, renderer: &mut GlRenderer, scene: &Scene) {
    // SAFETY: `gl` makes the context current, and the renderer and the framebuffer are its own.
    unsafe { renderer.render(context.gl(), &scene.frame(), framebuffer_from_id(context.framebuffer_id())) };
    assert_no_error(context.gl());
    assert_eq!(context.read_picture(), render_reference(&scene.frame()));
}

fn new_renderer(context: &HeadlessContext) -> GlRenderer {
    // SAFETY: `gl` makes the context current.
    unsafe { GlRenderer::new(context.gl()) }.unwrap()
}

/// Leaves behind every state that a frontend's menu, shaders or uploads might.
fn dirty(context: &HeadlessContext, dialect: Dialect) {
    let gl = context.gl();
    // SAFETY: the context is current, and none of these calls reads memory.
    unsafe {
        for capability in [glow::SCISSOR_TEST, glow::CULL_FACE, glow::DEPTH_TEST, glow::RASTERIZER_DISCARD, glow::BLEND]
        {
            gl.enable(capability);
        }
        gl.scissor(5, 5, 9, 9);
        gl.viewport(3, 3, 30, 30);
        gl.cull_face(glow::FRONT_AND_BACK);
        gl.depth_func(glow::NEVER);
        gl.color_mask(false, true, false, false);
        gl.blend_equation(glow::MAX);
        gl.blend_func(glow::DST_COLOR, glow::ONE);
        for parameter in
            [glow::UNPACK_ALIGNMENT, glow::UNPACK_ROW_LENGTH, glow::UNPACK_SKIP_PIXELS, glow::UNPACK_SKIP_ROWS]
        {
            gl.pixel_store_i32(parameter, 8);
        }
        gl.bind_buffer(glow::PIXEL_UNPACK_BUFFER, gl.create_buffer().ok());
        gl.bind_buffer(glow::ARRAY_BUFFER, gl.create_buffer().ok());
        gl.bind_vertex_array(gl.create_vertex_array().ok());
        gl.bind_framebuffer(glow::FRAMEBUFFER, gl.create_framebuffer().ok());
        for unit in 0..5 {
            gl.active_texture(glow::TEXTURE0 + unit);
            gl.bind_texture(glow::TEXTURE_2D, gl.create_texture().ok());
            gl.bind_sampler(unit, gl.create_sampler().ok());
        }
        if dialect == Dialect::Core {
            gl.enable(glow::COLOR_LOGIC_OP);
            gl.enable(glow::CLIP_DISTANCE0);
            gl.enable(glow::POLYGON_SMOOTH);
            gl.polygon_mode(glow::FRONT_AND_BACK, glow::POINT);
            gl.pixel_store_i32(glow::UNPACK_SWAP_BYTES, 1);
        }
    }
    assert_no_error(gl);
}

#[test]
fn the_headless_contexts_are_of_the_dialect_asked_for() {
    for dialect in DIALECTS {
        assert_eq!(HeadlessContext::new(dialect).unwrap().gl().version().is_embedded, dialect == Dialect::Es);
    }
}

#[test]
fn state_left_by_the_frontend_changes_no_pixel() {
    for dialect in DIALECTS {
        let context = HeadlessContext::new(dialect).unwrap();
        dirty(&context, dialect);
        let mut renderer = new_renderer(&context);
        for seed in 0..3 {
            dirty(&context, dialect);
            check(&context, &mut renderer, &scene(seed));
        }
    }
}

#[test]
fn nothing_of_ours_stays_bound_or_enabled() {
    for dialect in DIALECTS {
        let context = HeadlessContext::new(dialect).unwrap();
        let (gl, mut renderer) = (context.gl(), new_renderer(&context));
        // SAFETY: the context is current and owns the renderer, and each parameter is one integer.
        unsafe {
            renderer.render(gl, &scene(1).frame(), Some(context.framebuffer()));
            let bindings = [glow::CURRENT_PROGRAM, glow::VERTEX_ARRAY_BINDING, glow::ARRAY_BUFFER_BINDING];
            for parameter in
                bindings.into_iter().chain([glow::FRAMEBUFFER_BINDING, glow::UNPACK_ROW_LENGTH, glow::BLEND])
            {
                assert_eq!(gl.get_parameter_i32(parameter), 0, "{parameter:#x}");
            }
            assert_eq!(gl.get_parameter_i32(glow::ACTIVE_TEXTURE) as u32, glow::TEXTURE0);
            for unit in 0..4 {
                gl.active_texture(glow::TEXTURE0 + unit);
                assert_eq!(gl.get_parameter_i32(glow::TEXTURE_BINDING_2D), 0);
            }
        }
    }
}

#[test]
fn destroying_the_renderer_frees_its_objects_and_dropping_it_touches_none() {
    let context = HeadlessContext::new(Dialect::Core).unwrap();
    let gl = context.gl();
    let count_objects = || {
        let names = (1..50).filter_map(std::num::NonZeroU32::new);
        // SAFETY: the context is current, and any name may be asked about.
        let kinds = names.flat_map(|name| unsafe {
            let (texture, buffer) = (glow::NativeTexture(name), glow::NativeBuffer(name));
            [gl.is_texture(texture), gl.is_buffer(buffer), gl.is_program(glow::NativeProgram(name))]
        });
        kinds.filter(|&exists| exists).count()
    };
    let mut renderer = new_renderer(&context);
    check(&context, &mut renderer, &scene(1));
    assert_eq!(count_objects(), 13);
    // SAFETY: the context is current and owns the renderer.
    unsafe { renderer.destroy(gl) };
    assert_eq!(count_objects(), 0);
    drop(new_renderer(&context));
    assert_eq!(count_objects(), 13);
}

#[test]
fn a_renderer_whose_context_was_lost_is_dropped_and_a_new_one_carries_on() {
    let (scene, lost) = (scene(1), HeadlessContext::new(Dialect::Es).unwrap());
    let mut old = new_renderer(&lost);
    check(&lost, &mut old, &scene);
    drop(lost);

    let context = HeadlessContext::new(Dialect::Es).unwrap();
    let mut new = new_renderer(&context);
    // The old objects' names are now the new ones', so a GL call here would break the picture.
    drop(old);
    check(&context, &mut new, &scene);
}

#[test]
fn a_core_can_draw_through_proc_addresses_alone() {
    let (scene, context) = (scene(1), HeadlessContext::new(Dialect::Core).unwrap());
    // SAFETY: the new context is current, and the functions and the framebuffer are its own.
    unsafe {
        let gl = glow::Context::from_loader_function_cstr(|name| context.proc_address(name));
        GlRenderer::new(&gl).unwrap().render(&gl, &scene.frame(), framebuffer_from_id(context.framebuffer_id()));
    }
    assert_eq!(context.read_picture(), render_reference(&scene.frame()));
}
