//! The two renderers, as the page's scripts see them.

use everett_gl::{GlRenderer, glow};
use everett_video::{Crt, Picture, SoftwareRenderer, WIDTH};
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::WebGl2RenderingContext;

use crate::game::Game;

/// Draws on a canvas of the screen's size. It is of no more use once its context has been lost.
#[wasm_bindgen]
pub struct WebGl {
    gl: glow::Context,
    renderer: GlRenderer,
}

#[wasm_bindgen]
#[allow(unsafe_code, reason = "every GL call is unsafe")]
impl WebGl {
    #[wasm_bindgen(constructor)]
    pub fn new(context: WebGl2RenderingContext) -> Result<WebGl, JsError> {
        let gl = glow::Context::from_webgl2_context(context);
        // SAFETY: a WebGL context is always current.
        let renderer = unsafe { GlRenderer::new(&gl) }?;
        Ok(WebGl { gl, renderer })
    }

    /// Whether the driver of this name draws on the CPU.
    pub fn is_software(driver: &str) -> bool {
        everett_gl::is_software(driver)
    }

    pub fn draw(&mut self, game: &Game) {
        // SAFETY: this context made the renderer.
        unsafe { self.renderer.render(&self.gl, &game.session.console().frame(), None) };
    }
}

#[wasm_bindgen]
pub struct Software {
    renderer: SoftwareRenderer,
    picture: Picture,
    crt: Crt,
    /// Of what was drawn last.
    #[wasm_bindgen(readonly)]
    pub width: usize,
}

#[wasm_bindgen]
impl Software {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Software {
        Software { renderer: SoftwareRenderer::new(), picture: Picture::new(), crt: Crt::default(), width: WIDTH }
    }

    /// The pixels for an `ImageData`, with the CRT look if a scale is given for that.
    pub fn draw(&mut self, game: &Game, crt_scale: Option<usize>) -> Clamped<Vec<u8>> {
        self.renderer.render(&game.session.console().frame(), &mut self.picture);
        let pixels;
        (pixels, self.width) =
            crt_scale.map_or((self.picture.xrgb(), WIDTH), |scale| self.crt.render(&self.picture, scale));
        let pixels: Vec<_> = pixels.iter().map(|pixel| (pixel << 8 | 255).to_be_bytes()).collect();
        Clamped(pixels.into_flattened())
    }
}
