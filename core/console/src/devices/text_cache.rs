//! The layouts of recent texts, as most of a frame's text was in the frame before. It is no part of the state, and a
//! text costs the same steps whether it is found here or not.

use std::collections::hash_map::Entry;

use everett_video::font::{Align, Glyphs, Layout, Style};
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

/// The cache starts afresh when its texts add up to more bytes than this, which is several screens of them.
const MAX_BYTES: usize = 1 << 15;
/// What a text counts as besides its bytes.
const ENTRY_BYTES: usize = 8;

/// A hash of a text, its font's number, and the rest of its style.
type Key = (u64, Option<u32>, Align, u16, Option<u32>, bool);

#[derive(Default)]
pub(crate) struct TextCache {
    entries: FxHashMap<Key, (Box<[u8]>, Glyphs)>,
    bytes: usize,
}

impl TextCache {
    /// Lays a text out, unless it has been already. `font` is the number of the style's font, if that is the cart's.
    pub fn glyphs(&mut self, text: &[u8], style: Style, font: Option<u32>) -> &Glyphs {
        if self.bytes > MAX_BYTES {
            self.entries.clear();
            self.bytes = 0;
        }
        let Style { font: _, align, scale, wrap, markup } = style;
        let entry = match self.entries.entry((xxh3_64(text), font, align, scale, wrap, markup)) {
            Entry::Occupied(entry) if *entry.get().0 == *text => entry,
            entry => {
                self.bytes += ENTRY_BYTES + text.len();
                entry.insert_entry((text.into(), Layout::new(style, text).glyphs()))
            }
        };
        &entry.into_mut().1
    }
}
