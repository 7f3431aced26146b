//! Drawing order.

use crate::frame::layer;
use crate::{LAYERS, SpriteInfo};

/// Puts records in drawing order, keeping its buffer from frame to frame.
#[derive(Default)]
pub(super) struct LayerSorter {
    sorted: Vec<SpriteInfo>,
}

impl LayerSorter {
    /// The records from back to front: by layer, then in the order given.
    pub(super) fn sort<'a>(&'a mut self, sprites: &'a [SpriteInfo]) -> &'a [SpriteInfo] {
        if sprites.is_sorted_by_key(layer) {
            return sprites;
        }
        let mut next = [0; LAYERS];
        for info in sprites {
            next[layer(info)] += 1;
        }
        let mut start = 0;
        for slot in &mut next {
            start += std::mem::replace(slot, start);
        }
        self.sorted.resize(sprites.len(), sprites[0]);
        for info in sprites {
            self.sorted[next[layer(info)]] = *info;
            next[layer(info)] += 1;
        }
        &self.sorted
    }
}
