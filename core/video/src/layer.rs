//! A layer's settings: where its plane of pixels lies on the screen.

use bytemuck::{Pod, Zeroable};

use crate::{HEIGHT, LAYERS, WIDTH};

/// One layer's settings. Plain data, of which every bit pattern has a meaning.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Layer {
    pub(crate) scroll: [f64; 2],
    pub(crate) scale: [f32; 2],
    pub(crate) wrap: [u32; 2],
    /// Left, top, right and bottom.
    pub(crate) clip: [i16; 4],
    pub(crate) horizon: f32,
    /// Positive over a floor, negative under a ceiling, and 0 on a flat layer.
    pub(crate) eye_height: f32,
    pub(crate) angle: u32,
    pub(crate) field_of_view: u32,
}

/// Eight layers that leave every record where it is.
pub const PLAIN_LAYERS: [Layer; LAYERS] = [Layer::PLAIN; LAYERS];

impl Layer {
    /// The layer whose pixels are the screen's.
    pub const PLAIN: Self = Self {
        scroll: [0.0; 2],
        scale: [1.0; 2],
        wrap: [0; 2],
        clip: [0, 0, WIDTH as i16, HEIGHT as i16],
        horizon: 0.0,
        eye_height: 0.0,
        angle: 0,
        field_of_view: 0,
    };
}
