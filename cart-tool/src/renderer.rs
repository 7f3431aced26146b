//! Either renderer, with no window.

use anyhow::Result;
use everett_gl::{Dialect, HeadlessRenderer};
use everett_video::{Art, Frame, NOTHING_MADE, PLAIN_LAYERS, Palettes, Picture, SoftwareRenderer, SpriteInfo};

/// The values of `--renderer`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum RendererKind {
    /// OpenGL 3.3, through EGL
    Gl,
    /// The renderer that defines the picture
    #[default]
    Software,
}

/// A renderer and the picture that it drew last.
pub struct Renderer {
    backend: Backend,
    picture: Picture,
}

enum Backend {
    Gl(Box<HeadlessRenderer>),
    Software(Box<SoftwareRenderer>),
}

impl Renderer {
    /// It fails only for GL, and never falls back to software: whoever asks for GL means to test or time it.
    pub fn new(kind: RendererKind) -> Result<Self> {
        Ok(match kind {
            RendererKind::Gl => {
                Self { backend: Backend::Gl(Box::new(HeadlessRenderer::new(Dialect::Core)?)), picture: Picture::new() }
            }
            RendererKind::Software => Self::software(),
        })
    }

    /// The software renderer.
    pub fn software() -> Self {
        Self { backend: Backend::Software(Box::new(SoftwareRenderer::new())), picture: Picture::new() }
    }

    /// Draws a frame and gives its pixels.
    pub fn render(&mut self, frame: &Frame) -> &Picture {
        match &mut self.backend {
            Backend::Gl(gl) => _ = gl.render(frame, &mut self.picture),
            Backend::Software(software) => software.render(frame, &mut self.picture),
        }
        &self.picture
    }

    /// Draws a frame to completion, but leaves GL's pixels where a window would show them from.
    pub fn draw(&mut self, frame: &Frame) {
        match &mut self.backend {
            Backend::Gl(gl) => _ = gl.draw(frame),
            Backend::Software(software) => software.render(frame, &mut self.picture),
        }
    }
}

/// The picture of records that need no cart, such as text in the built-in font.
pub fn picture_of(sprites: &[SpriteInfo], background: u32) -> Picture {
    let frame = Frame {
        background,
        sprites,
        palettes: &Palettes::new(),
        art: &Art::new(),
        backdrop: None,
        layers: &PLAIN_LAYERS,
        made: NOTHING_MADE,
    };
    Renderer::software().render(&frame).clone()
}
