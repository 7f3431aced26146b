//! Where the picture lies in a window.

use everett_video::{HEIGHT, WIDTH};
use winit::dpi::{PhysicalPosition, PhysicalSize};

/// The picture at the largest whole scale that fits, in the middle. A window smaller than the screen crops it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    pub left: i32,
    pub top: i32,
    pub scale: i32,
}

impl Viewport {
    pub fn new(window: PhysicalSize<u32>) -> Self {
        let (width, height) = (window.width as i32, window.height as i32);
        let scale = (width / WIDTH as i32).min(height / HEIGHT as i32).max(1);
        Self {
            left: (width - scale * WIDTH as i32).max(0) / 2,
            top: (height - scale * HEIGHT as i32).max(0) / 2,
            scale,
        }
    }

    pub fn size(self) -> [i32; 2] {
        [WIDTH, HEIGHT].map(|side| side as i32 * self.scale)
    }

    /// The console's pixel under a point of the window. It may be off the screen.
    pub fn pixel_at(self, point: PhysicalPosition<f64>) -> [i16; 2] {
        [point.x - f64::from(self.left), point.y - f64::from(self.top)]
            .map(|offset| (offset / f64::from(self.scale)).floor() as i16)
    }
}
