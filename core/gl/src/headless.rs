//! OpenGL with no window and no display, through EGL's devices.

use std::ffi::{CStr, c_void};

use everett_video::atlas::CacheCounters;
use everett_video::{Frame, HEIGHT, Picture, Rgba, WIDTH};
use glow::HasContext;
#[cfg(target_vendor = "apple")]
use glutin::api::cgl::{context::PossiblyCurrentContext, display::Display};
#[cfg(not(target_vendor = "apple"))]
use glutin::api::egl::{context::PossiblyCurrentContext, display::Display};
use glutin::prelude::*;

use crate::scaler::screen_framebuffer;
use crate::{Dialect, FrameStats, GlError, GlRenderer};

/// A GL context and a framebuffer the size of the screen. Dropping it frees every object made in it.
pub struct HeadlessContext {
    gl: glow::Context,
    framebuffer: glow::Framebuffer,
    context: PossiblyCurrentContext,
    display: Display,
}

impl HeadlessContext {
    /// Makes a context on the first device that can give one, and makes it current on this thread.
    pub fn new(dialect: Dialect) -> Result<Self, GlError> {
        let (display, context) = cfg_select! {
            target_vendor = "apple" => Err(GlError::Egl(format!("macOS has no EGL to make a {dialect:?} context"))),
            _ => crate::egl::first_context(dialect),
        }?;
        Self::with_framebuffer(display, context)
    }

    fn with_framebuffer(display: Display, context: PossiblyCurrentContext) -> Result<Self, GlError> {
        // SAFETY: the context has just been made current, and the functions are its display's.
        unsafe {
            let gl = glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name));
            let framebuffer = screen_framebuffer(&gl)?;
            Ok(Self { gl, framebuffer, context, display })
        }
    }

    /// The context's functions. This makes it the thread's current context, in case another has been since.
    pub fn gl(&self) -> &glow::Context {
        if !self.context.is_current() {
            self.context.make_current_surfaceless().expect("a context that was current on this thread can be again");
        }
        &self.gl
    }

    /// The address of a GL function, as libretro's `get_proc_address` gives it.
    pub fn proc_address(&self, name: &CStr) -> *const c_void {
        self.display.get_proc_address(name)
    }

    /// The framebuffer to draw into.
    pub fn framebuffer(&self) -> glow::Framebuffer {
        self.framebuffer
    }

    /// The framebuffer's name, as libretro's `get_current_framebuffer` gives it.
    pub fn framebuffer_id(&self) -> u32 {
        self.framebuffer.0.get()
    }

    /// Waits until all that was asked for has been drawn.
    pub fn finish(&self) {
        // SAFETY: `gl` makes the context current.
        unsafe { self.gl().finish() }
    }

    /// Reads the framebuffer, whose origin is at the bottom left.
    pub fn read_picture(&self) -> Picture {
        let mut pixels: Vec<Rgba> = vec![[0; 4]; WIDTH * HEIGHT];
        let gl = self.gl();
        // SAFETY: the context is current, and with the pack state reset GL writes exactly `pixels`.
        unsafe {
            gl.bind_buffer(glow::PIXEL_PACK_BUFFER, None);
            gl.pixel_store_i32(glow::PACK_ALIGNMENT, 4);
            for parameter in [glow::PACK_ROW_LENGTH, glow::PACK_SKIP_PIXELS, glow::PACK_SKIP_ROWS] {
                gl.pixel_store_i32(parameter, 0);
            }
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(self.framebuffer));
            let data = glow::PixelPackData::Slice(Some(pixels.as_flattened_mut()));
            gl.read_pixels(0, 0, WIDTH as i32, HEIGHT as i32, glow::RGBA, glow::UNSIGNED_BYTE, data);
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, None);
        }
        Picture::from_fn(|x, y| u32::from_be_bytes(pixels[(HEIGHT - 1 - y) * WIDTH + x]) >> 8)
    }
}

impl Drop for HeadlessContext {
    fn drop(&mut self) {
        // EGL does not free a context while it is current. If this fails there is nothing better to do.
        let _ = self.context.make_not_current_in_place();
    }
}

/// The GL renderer in a context of its own, used as the software renderer is.
pub struct HeadlessRenderer {
    renderer: GlRenderer,
    context: HeadlessContext,
}

impl HeadlessRenderer {
    /// Makes a context and a renderer in it.
    pub fn new(dialect: Dialect) -> Result<Self, GlError> {
        let context = HeadlessContext::new(dialect)?;
        // SAFETY: `gl` makes the context current.
        let mut renderer = unsafe { GlRenderer::new(context.gl()) }?;
        // SAFETY: the same context owns the renderer's objects and the framebuffer.
        unsafe { renderer.warm_up(context.gl(), Some(context.framebuffer)) };
        context.finish();
        Ok(Self { renderer, context })
    }

    /// Draws a frame and reads it back into `picture`.
    pub fn render(&mut self, frame: &Frame, picture: &mut Picture) -> FrameStats {
        let stats = self.draw(frame);
        *picture = self.context.read_picture();
        stats
    }

    /// Draws a frame and waits until it is finished, without reading it back. This is what a benchmark should time.
    pub fn draw(&mut self, frame: &Frame) -> FrameStats {
        // SAFETY: `gl` makes the context current, and it owns the renderer's objects and the framebuffer.
        let stats = unsafe { self.renderer.render(self.context.gl(), frame, Some(self.context.framebuffer)) };
        self.context.finish();
        stats
    }

    /// The atlas's hits, misses and evictions so far.
    pub fn cache_counters(&self) -> CacheCounters {
        self.renderer.cache_counters()
    }

    /// The context that it draws in.
    pub fn context(&self) -> &HeadlessContext {
        &self.context
    }
}
