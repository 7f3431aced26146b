//! Shows pixels that were drawn in software, through any context down to OpenGL 2.1 and ES 2.0.

use everett_video::Rgba;
use glow::HasContext;

use crate::{GlError, program};

/// With no `#version` these are GLSL 1.10 and GLSL ES 1.00 alike.
const VERTEX_SHADER: &str = "
attribute vec2 corner;
varying vec2 place;
void main() {
    place = vec2(0.5, -0.5) * corner + 0.5;
    gl_Position = vec4(corner, 0.0, 1.0);
}
";
const FRAGMENT_SHADER: &str = "
#ifdef GL_ES
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif
#endif
uniform sampler2D picture;
varying vec2 place;
void main() {
    gl_FragColor = texture2D(picture, place);
}
";
const CORNERS: [f32; 8] = [-1.0, -1.0, 1.0, -1.0, -1.0, 1.0, 1.0, 1.0];
const OFF: [u32; 6] =
    [glow::BLEND, glow::CULL_FACE, glow::DEPTH_TEST, glow::DITHER, glow::SCISSOR_TEST, glow::STENCIL_TEST];

/// Copies a picture into a framebuffer. As with [`GlRenderer`](crate::GlRenderer), dropping it makes no GL call.
pub struct Presenter {
    texture: glow::Texture,
    method: Method,
    /// ES takes no other order of the channels.
    rgba: Vec<Rgba>,
}

enum Method {
    /// From version 3 on. It needs no shader, so it works where ours did not compile.
    Blit(glow::Framebuffer),
    Quad {
        program: glow::Program,
        corners: glow::Buffer,
        attribute: u32,
    },
}

impl Presenter {
    /// Builds its objects, and leaves none of them bound.
    ///
    /// # Safety
    /// `gl` must be current on this thread.
    pub unsafe fn new(gl: &glow::Context) -> Result<Self, GlError> {
        // SAFETY: the context is current, and each call is one that its version has.
        unsafe {
            let method = if gl.version().major >= 3 {
                Method::Blit(gl.create_framebuffer().map_err(GlError::Driver)?)
            } else {
                let program = program::link(gl, VERTEX_SHADER, FRAGMENT_SHADER)?;
                let attribute = gl.get_attrib_location(program, "corner").unwrap_or(0);
                let corners = gl.create_buffer().map_err(GlError::Driver)?;
                gl.bind_buffer(glow::ARRAY_BUFFER, Some(corners));
                gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytemuck::cast_slice(&CORNERS), glow::STATIC_DRAW);
                gl.bind_buffer(glow::ARRAY_BUFFER, None);
                Method::Quad { program, corners, attribute }
            };
            let texture = gl.create_texture().map_err(GlError::Driver)?;
            gl.bind_texture(glow::TEXTURE_2D, Some(texture));
            // ES 2.0 reads a texture whose sides are not powers of two only if it is clamped and has no mipmaps.
            for (parameter, value) in [
                (glow::TEXTURE_MIN_FILTER, glow::NEAREST),
                (glow::TEXTURE_MAG_FILTER, glow::NEAREST),
                (glow::TEXTURE_WRAP_S, glow::CLAMP_TO_EDGE),
                (glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE),
            ] {
                gl.tex_parameter_i32(glow::TEXTURE_2D, parameter, value as i32);
            }
            gl.bind_texture(glow::TEXTURE_2D, None);
            Ok(Self { texture, method, rgba: Vec::new() })
        }
    }

    /// Draws rows of `width` pixels, each `0xRRGGBB` and the top row first, between two corners of `framebuffer`. It
    /// ends with nothing bound.
    ///
    /// # Safety
    /// `gl` must be the context that made this, current on this thread, and `framebuffer` one of its own that is not
    /// multisampled.
    pub unsafe fn present(
        &mut self,
        gl: &glow::Context,
        (pixels, width): (&[u32], usize),
        framebuffer: Option<glow::Framebuffer>,
        [left, bottom, right, top]: [i32; 4],
    ) {
        self.rgba.clear();
        self.rgba.extend(pixels.iter().map(|pixel| (pixel << 8 | 255).to_be_bytes()));
        let (width, height, color) = (width as i32, (pixels.len() / width) as i32, glow::COLOR_BUFFER_BIT);
        // SAFETY: the context is current and owns these objects, and with the unpack state reset GL reads only `rgba`.
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, framebuffer);
            OFF.into_iter().for_each(|capability| gl.disable(capability));
            gl.color_mask(true, true, true, true);

            reset_unpacking(gl);
            gl.active_texture(glow::TEXTURE0);
            gl.bind_texture(glow::TEXTURE_2D, Some(self.texture));
            let (format, data) = (glow::RGBA, glow::PixelUnpackData::Slice(Some(self.rgba.as_flattened())));
            gl.tex_image_2d(glow::TEXTURE_2D, 0, format as i32, width, height, 0, format, glow::UNSIGNED_BYTE, data);
            match self.method {
                Method::Blit(source) => {
                    let (target, texture) = (glow::READ_FRAMEBUFFER, Some(self.texture));
                    gl.bind_framebuffer(target, Some(source));
                    gl.framebuffer_texture_2d(target, glow::COLOR_ATTACHMENT0, glow::TEXTURE_2D, texture, 0);
                    gl.blit_framebuffer(0, 0, width, height, left, top, right, bottom, color, glow::NEAREST);
                }
                Method::Quad { program, corners, attribute } => {
                    gl.viewport(left, bottom, right - left, top - bottom);
                    gl.use_program(Some(program));
                    gl.bind_buffer(glow::ARRAY_BUFFER, Some(corners));
                    gl.enable_vertex_attrib_array(attribute);
                    gl.vertex_attrib_pointer_f32(attribute, 2, glow::FLOAT, false, 0, 0);
                    gl.draw_arrays(glow::TRIANGLE_STRIP, 0, 4);
                    gl.disable_vertex_attrib_array(attribute);
                    gl.bind_buffer(glow::ARRAY_BUFFER, None);
                    gl.use_program(None);
                }
            }
            gl.bind_texture(glow::TEXTURE_2D, None);
            gl.bind_framebuffer(glow::FRAMEBUFFER, None);
        }
    }

    /// Frees its GL objects.
    ///
    /// # Safety
    /// `gl` must be the context that made this, current on this thread.
    pub unsafe fn destroy(self, gl: &glow::Context) {
        // SAFETY: the context is current and owns these objects.
        unsafe {
            gl.delete_texture(self.texture);
            match self.method {
                Method::Blit(source) => gl.delete_framebuffer(source),
                Method::Quad { program, corners, .. } => {
                    gl.delete_program(program);
                    gl.delete_buffer(corners);
                }
            }
        }
    }
}

/// # Safety
/// `gl` must be current.
unsafe fn reset_unpacking(gl: &glow::Context) {
    let version = gl.version();
    // SAFETY: the context is current, and these calls take no pointers.
    unsafe {
        match (version.is_embedded, version.major) {
            // It has no other unpack state.
            (true, ..3) => gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 4),
            (true, _) => crate::state::reset_unpacking(gl, crate::Dialect::Es),
            (false, _) => crate::state::reset_unpacking(gl, crate::Dialect::Core),
        }
    }
}
