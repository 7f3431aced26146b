//! A finished frame.

use everett_video::{Art, Frame, LAYERS, Layer, Made, PLAIN_LAYERS, Palettes, SpriteInfo};

/// Its backdrop and its made sprites are in the Lua heap, under `Root::ShownBackdrop` and `Root::ShownDrawn`.
pub(crate) struct Shown {
    pub background: u32,
    pub sprites: Vec<SpriteInfo>,
    pub palettes: Box<Palettes>,
    pub layers: [Layer; LAYERS],
}

impl Shown {
    pub(super) fn frame<'a>(&'a self, art: &'a Art, made: &'a dyn Made) -> Frame<'a> {
        let Shown { background, ref sprites, ref palettes, ref layers } = *self;
        Frame { background, sprites, palettes, art, backdrop: None, layers, made }
    }
}

/// Cameras as they are kept in Lua RAM, where those of most carts take no room.
pub(crate) fn pack_layers(layers: &[Layer; LAYERS]) -> &[u8] {
    if *layers == PLAIN_LAYERS { &[] } else { bytemuck::bytes_of(layers) }
}

pub(crate) fn unpack_layers(bytes: &[u8]) -> [Layer; LAYERS] {
    bytemuck::try_pod_read_unaligned(bytes).unwrap_or(PLAIN_LAYERS)
}
