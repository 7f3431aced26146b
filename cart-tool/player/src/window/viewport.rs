//! Where the picture lies in a window.

use everett_video::{HEIGHT, WIDTH};
use winit::dpi::{PhysicalPosition, PhysicalSize};

use crate::keys::LEGEND_HEIGHT;

/// The picture at the largest whole scale that fits, in the middle, or higher if that makes room for the legend. A window
/// smaller than the screen crops it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    pub left: i32,
    pub top: i32,
    pub scale: i32,
    /// That of the legend, which is 0 if there is no room for it.
    legend_scale: i32,
}

impl Viewport {
    pub fn new(window: PhysicalSize<u32>) -> Self {
        let (width, height) = (window.width as i32, window.height as i32);
        let scale = (width / WIDTH as i32).min(height / HEIGHT as i32).max(1);
        let spare = (height - scale * HEIGHT as i32).max(0);
        let legend_scale = (spare / LEGEND_HEIGHT as i32).min(scale);
        let top = (spare / 2).min(spare - legend_scale * LEGEND_HEIGHT as i32);
        Self { left: (width - scale * WIDTH as i32).max(0) / 2, top, scale, legend_scale }
    }

    /// Where the legend lies, right under the picture.
    pub fn legend(self) -> Option<Self> {
        let (left, top) = (self.left + (self.scale - self.legend_scale) * WIDTH as i32 / 2, self.top + self.size()[1]);
        (self.legend_scale > 0).then_some(Self { left, top, scale: self.legend_scale, legend_scale: 0 })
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
