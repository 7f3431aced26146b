//! Shows a few rows of pixels in a GL window, outside the picture.

#![allow(unsafe_code, reason = "every GL call is unsafe")]

use anyhow::{Error, Result};
use everett_gl::glow::{self, HasContext, PixelUnpackData};
use everett_video::WIDTH;

use super::viewport::Viewport;

pub struct Strip {
    texture: glow::Texture,
    framebuffer: glow::Framebuffer,
    /// What the texture holds.
    pixels: Vec<u32>,
}

impl Strip {
    /// # Safety
    /// `gl` must be current on this thread.
    pub unsafe fn new(gl: &glow::Context) -> Result<Self> {
        // SAFETY: our caller's promise.
        let (texture, framebuffer) = unsafe { (gl.create_texture(), gl.create_framebuffer()) };
        Ok(Self {
            texture: texture.map_err(Error::msg)?,
            framebuffer: framebuffer.map_err(Error::msg)?,
            pixels: Vec::new(),
        })
    }

    /// Draws rows of the screen's width.
    ///
    /// # Safety
    /// `gl` must be the context that made this, current on this thread.
    pub unsafe fn show(&mut self, gl: &glow::Context, pixels: &[u32], place: Viewport, window_height: i32) {
        let (width, rows, top) = (WIDTH as i32, (pixels.len() / WIDTH) as i32, window_height - place.top);
        let (right, bottom) = (place.left + width * place.scale, top - rows * place.scale);
        // SAFETY: our caller's promise, and the bytes are of the size that is given.
        unsafe {
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(self.framebuffer));
            if self.pixels != pixels {
                pixels.clone_into(&mut self.pixels);
                let bytes = Vec::from_iter(pixels.iter().flat_map(|pixel| (pixel << 8 | 255).to_be_bytes()));
                let (kind, data) = (glow::TEXTURE_2D, PixelUnpackData::Slice(Some(&bytes)));
                gl.bind_texture(kind, Some(self.texture));
                gl.tex_image_2d(kind, 0, glow::RGBA8 as i32, width, rows, 0, glow::RGBA, glow::UNSIGNED_BYTE, data);
                gl.bind_texture(kind, None);
                gl.framebuffer_texture_2d(glow::READ_FRAMEBUFFER, glow::COLOR_ATTACHMENT0, kind, Some(self.texture), 0);
            }
            gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, None);
            gl.blit_framebuffer(
                0,
                0,
                width,
                rows,
                place.left,
                top,
                right,
                bottom,
                glow::COLOR_BUFFER_BIT,
                glow::NEAREST,
            );
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, None);
        }
    }
}
