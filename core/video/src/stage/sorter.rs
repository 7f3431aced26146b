//! Drawing order.

use crate::frame::layer;
use crate::{Group, Item, LAYERS, SpriteInfo, items};

/// The low bits of a key, which hold a draw's place in the frame.
const INDEX_BITS: u32 = 29;

/// Puts records in drawing order, keeping its buffers from frame to frame.
#[derive(Default)]
pub(super) struct Sorter {
    sorted: Vec<SpriteInfo>,
    /// The frame's records with no `z`, and where each draw's start among them.
    unsorted: Vec<SpriteInfo>,
    starts: Vec<u32>,
    keys: Vec<u64>,
}

impl Sorter {
    /// The records from back to front: by layer, then by `z`, then in the order given.
    pub(super) fn sort<'a>(&'a mut self, sprites: &'a [SpriteInfo]) -> &'a [SpriteInfo] {
        if sprites.iter().any(SpriteInfo::is_prefix) {
            self.sort_by_layer_and_z(sprites);
        } else if sprites.is_sorted_by_key(layer) {
            return sprites;
        } else {
            self.sort_by_layer(sprites);
        }
        &self.sorted
    }

    fn sort_by_layer(&mut self, sprites: &[SpriteInfo]) {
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
    }

    /// Each `z` is dropped once it has been used, so a crowd that has nothing else is left as plain records.
    fn sort_by_layer_and_z(&mut self, sprites: &[SpriteInfo]) {
        let Self { sorted, unsorted, starts, keys } = self;
        sorted.clear();
        unsorted.clear();
        starts.clear();
        keys.clear();
        for (index, item) in (0..).zip(items(sprites.iter().copied())) {
            keys.push(item.rank() << INDEX_BITS | index);
            starts.push(unsorted.len() as u32);
            Item { group: Group { z: 0.0, ..item.group }, ..item }.write(unsorted);
        }
        starts.push(unsorted.len() as u32);
        keys.sort_unstable();
        for key in keys {
            let index = (*key % (1 << INDEX_BITS)) as usize;
            match &unsorted[starts[index] as usize..starts[index + 1] as usize] {
                [alone] => sorted.push(*alone),
                with_prefixes => sorted.extend_from_slice(with_prefixes),
            }
        }
    }
}
