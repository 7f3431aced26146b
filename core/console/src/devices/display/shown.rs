//! A finished frame.

use std::cell::OnceCell;

use everett_video::{Art, Frame, LAYERS, Layer, Made, PLAIN_LAYERS, Palettes, SpriteInfo};

/// Its backdrop and its made sprites are in the Lua heap, under `Root::ShownBackdrop` and `Root::ShownDrawn`.
pub(crate) struct Shown {
    pub background: u32,
    pub sprites: Vec<SpriteInfo>,
    /// The same with the tiles of its maps, once someone has wanted those; empty if it has no maps. It is in no state.
    pub(super) with_tiles: OnceCell<Vec<SpriteInfo>>,
    pub palettes: Box<Palettes>,
    pub layers: [Layer; LAYERS],
}

impl Shown {
    /// With a black background and plain layers.
    pub(super) fn new(sprites: Vec<SpriteInfo>, palettes: Box<Palettes>) -> Shown {
        Shown { background: 0, sprites, with_tiles: OnceCell::new(), palettes, layers: PLAIN_LAYERS }
    }

    /// With its tiles, if those have been placed.
    pub(super) fn records(&self) -> &[SpriteInfo] {
        self.with_tiles.get().filter(|records| !records.is_empty()).unwrap_or(&self.sprites)
    }

    pub(super) fn frame<'a>(&'a self, art: &'a Art, made: &'a dyn Made) -> Frame<'a> {
        let Shown { background, ref palettes, ref layers, .. } = *self;
        Frame { background, sprites: self.records(), palettes, art, backdrop: None, layers, made }
    }
}

/// Cameras as they are kept in Lua RAM, where those of most carts take no room.
pub(crate) fn pack_layers(layers: &[Layer; LAYERS]) -> &[u8] {
    if *layers == PLAIN_LAYERS { &[] } else { bytemuck::bytes_of(layers) }
}

pub(crate) fn unpack_layers(bytes: &[u8]) -> [Layer; LAYERS] {
    bytemuck::try_pod_read_unaligned(bytes).unwrap_or(PLAIN_LAYERS)
}
