//! The software renderer: the reference picture, drawn 16 pixels at a time and with hidden pixels skipped.

mod brush;
mod canvas;
mod coverage;
mod culler;
mod painter;
mod run;
mod sampler;
mod stamps;
mod stencil;
mod tile;
mod triangle;

use fearless_simd::{Level, dispatch};

pub use self::canvas::{CanvasPainter, Patch, TooMuchToPaint};
pub(crate) use self::culler::Culler;
use self::painter::Painter;
pub(crate) use self::stencil::Stencil;
use crate::stage::Stage;
use crate::{Frame, Picture};

/// Draws frames on the CPU. It keeps buffers between frames, but nothing that could change a pixel.
pub struct SoftwareRenderer {
    level: Level,
    stage: Stage,
    painter: Painter,
}

impl SoftwareRenderer {
    /// A renderer that uses the best instructions of this CPU.
    pub fn new() -> Self {
        Self::with_level(Level::new())
    }

    /// A renderer held to one instruction set, to test or time it.
    pub fn with_level(level: Level) -> Self {
        Self { level, stage: Stage::default(), painter: Painter::new() }
    }

    /// Replaces every pixel of `picture`.
    pub fn render(&mut self, frame: &Frame, picture: &mut Picture) {
        let draws = self.stage.arrange(frame);
        dispatch!(self.level, simd => self.painter.paint(simd, frame, draws, picture));
    }
}

impl Default for SoftwareRenderer {
    fn default() -> Self {
        Self::new()
    }
}
