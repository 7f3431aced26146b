//! The software renderer.

use crate::{Frame, Picture};

/// Draws frames on the CPU.
#[derive(Default)]
pub struct SoftwareRenderer {}

impl SoftwareRenderer {
    /// A renderer for this CPU.
    pub fn new() -> Self {
        Self {}
    }

    /// Replaces every pixel of `picture`.
    pub fn render(&mut self, frame: &Frame, picture: &mut Picture) {
        *picture = crate::render_reference(frame);
    }
}
