//! Enlarges the picture into a window.

use everett_video::{Frame, HEIGHT, WIDTH};
use glow::HasContext;

use crate::{GlError, GlRenderer};

/// A renderer with a framebuffer of the screen's size, which it copies to the default one with sharp pixels. Its objects
/// go with their context.
pub struct Scaler {
    renderer: GlRenderer,
    framebuffer: glow::Framebuffer,
}

impl Scaler {
    /// Builds its objects.
    ///
    /// # Safety
    /// `gl` must be current on this thread.
    pub unsafe fn new(gl: &glow::Context) -> Result<Self, GlError> {
        // SAFETY: the context is current.
        unsafe { Ok(Self { renderer: GlRenderer::new(gl)?, framebuffer: screen_framebuffer(gl)? }) }
    }

    /// Draws a frame between two corners of the default framebuffer, counted from its bottom left, and black around it.
    ///
    /// # Safety
    /// `gl` must be the context that made this, current on this thread, and its default framebuffer not multisampled.
    pub unsafe fn render(&mut self, gl: &glow::Context, frame: &Frame, [left, bottom, right, top]: [i32; 4]) {
        let (width, height, color) = (WIDTH as i32, HEIGHT as i32, glow::COLOR_BUFFER_BIT);
        // SAFETY: the context is current and owns these objects. The renderer leaves the default framebuffer bound.
        unsafe {
            self.renderer.render(gl, frame, Some(self.framebuffer));
            gl.disable(glow::SCISSOR_TEST);
            gl.clear_color(0.0, 0.0, 0.0, 1.0);
            gl.clear(color);
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(self.framebuffer));
            gl.blit_framebuffer(0, 0, width, height, left, bottom, right, top, color, glow::NEAREST);
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, None);
        }
    }
}

/// A new framebuffer of the screen's size.
///
/// # Safety
/// `gl` must be current on this thread.
pub(crate) unsafe fn screen_framebuffer(gl: &glow::Context) -> Result<glow::Framebuffer, GlError> {
    // SAFETY: the context is current.
    unsafe {
        let pixels = gl.create_renderbuffer().map_err(GlError::Driver)?;
        gl.bind_renderbuffer(glow::RENDERBUFFER, Some(pixels));
        gl.renderbuffer_storage(glow::RENDERBUFFER, glow::RGBA8, WIDTH as i32, HEIGHT as i32);
        gl.bind_renderbuffer(glow::RENDERBUFFER, None);
        let framebuffer = gl.create_framebuffer().map_err(GlError::Driver)?;
        gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer));
        gl.framebuffer_renderbuffer(glow::FRAMEBUFFER, glow::COLOR_ATTACHMENT0, glow::RENDERBUFFER, Some(pixels));
        gl.bind_framebuffer(glow::FRAMEBUFFER, None);
        Ok(framebuffer)
    }
}
