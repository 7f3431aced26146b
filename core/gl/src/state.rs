//! The context is shared with a frontend, which may leave any state behind and expects to find none of ours.

use everett_video::{HEIGHT, WIDTH};
use glow::HasContext;

use crate::Dialect;

const OFF_EVERYWHERE: [u32; 8] = [
    glow::CULL_FACE,
    glow::DEPTH_TEST,
    glow::DITHER,
    glow::RASTERIZER_DISCARD,
    glow::SAMPLE_ALPHA_TO_COVERAGE,
    glow::SAMPLE_COVERAGE,
    glow::SCISSOR_TEST,
    glow::STENCIL_TEST,
];
/// ES has none of these, and naming one there is an error.
const OFF_IN_CORE: [u32; 5] =
    [glow::COLOR_LOGIC_OP, glow::FRAMEBUFFER_SRGB, glow::POLYGON_SMOOTH, glow::SAMPLE_ALPHA_TO_ONE, glow::SAMPLE_MASK];
const CORE_CLIP_DISTANCES: u32 = 8;

/// Sets all the state that drawing depends on, apart from our own objects.
///
/// # Safety
/// `gl` must be current.
pub(crate) unsafe fn set_for_drawing(gl: &glow::Context, dialect: Dialect) {
    // SAFETY: the context is current, and these calls take no pointers.
    unsafe {
        for capability in OFF_EVERYWHERE {
            gl.disable(capability);
        }
        if dialect == Dialect::Core {
            let clip_distances = (0..CORE_CLIP_DISTANCES).map(|n| glow::CLIP_DISTANCE0 + n);
            for capability in OFF_IN_CORE.into_iter().chain(clip_distances) {
                gl.disable(capability);
            }
            gl.polygon_mode(glow::FRONT_AND_BACK, glow::FILL);
        }
        gl.viewport(0, 0, WIDTH as i32, HEIGHT as i32);
        gl.color_mask(true, true, true, true);
        gl.enable(glow::BLEND);
        gl.blend_equation(glow::FUNC_ADD);
        reset_unpacking(gl, dialect);
    }
}

/// Says how the fragment shader's colour is put on a pixel.
///
/// # Safety
/// `gl` must be current.
pub(crate) unsafe fn set_blend(gl: &glow::Context, multiplies: bool) {
    let (new, old) = if multiplies { (glow::ZERO, glow::SRC_COLOR) } else { (glow::ONE, glow::ONE_MINUS_SRC_ALPHA) };
    // SAFETY: the context is current. The last two factors keep the framebuffer opaque, in case it is composited.
    unsafe { gl.blend_func_separate(new, old, glow::ZERO, glow::ONE) }
}

/// Gives the state that decides how an upload is read its initial values.
///
/// # Safety
/// `gl` must be current.
pub(crate) unsafe fn reset_unpacking(gl: &glow::Context, dialect: Dialect) {
    // SAFETY: the context is current, and these calls take no pointers.
    unsafe {
        gl.bind_buffer(glow::PIXEL_UNPACK_BUFFER, None);
        gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 4);
        for parameter in [glow::UNPACK_ROW_LENGTH, glow::UNPACK_SKIP_PIXELS, glow::UNPACK_SKIP_ROWS] {
            gl.pixel_store_i32(parameter, 0);
        }
        if dialect == Dialect::Core {
            gl.pixel_store_i32(glow::UNPACK_SWAP_BYTES, 0);
        }
    }
}

/// Unbinds our objects, and gives the state that we moved from its initial value that value again.
///
/// # Safety
/// `gl` must be current.
pub(crate) unsafe fn release(gl: &glow::Context, texture_units: u32) {
    // SAFETY: the context is current, and these calls take no pointers.
    unsafe {
        for unit in (0..texture_units).rev() {
            gl.active_texture(glow::TEXTURE0 + unit);
            gl.bind_texture(glow::TEXTURE_2D, None);
        }
        gl.pixel_store_i32(glow::UNPACK_ROW_LENGTH, 0);
        gl.disable(glow::BLEND);
        gl.blend_func(glow::ONE, glow::ZERO);
        gl.clear_color(0.0, 0.0, 0.0, 0.0);
        gl.use_program(None);
        gl.bind_vertex_array(None);
        gl.bind_buffer(glow::ARRAY_BUFFER, None);
    }
}
