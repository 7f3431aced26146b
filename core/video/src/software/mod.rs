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
use self::painter::{Output, Painter};
pub(crate) use self::stencil::Stencil;
use crate::stage::Stage;
use crate::{Frame, Painting, Picture};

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

impl Frame<'_> {
    /// What painting it takes, with all that is opaque and without all that is hidden. Finding out takes as long as
    /// painting the opaque draws.
    pub fn count_painting(&self) -> Painting {
        let (SoftwareRenderer { level, mut stage, mut painter }, mut counts) = Default::default();
        let draws = stage.arrange(self);
        dispatch!(level, simd => painter.front_to_back(simd, self, draws, &mut Output::Counts(&mut counts)));
        counts
    }
}
