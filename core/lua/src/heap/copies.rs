//! Copies of a heap, in which a debugger can run what it likes.

use super::Heap;

impl Heap {
    /// An equal heap.
    pub fn fork(&self) -> Heap {
        let mut copy = Heap {
            words: Vec::new(),
            rom: self.rom.clone(),
            rom_filter: self.rom_filter.clone(),
            survivors: Vec::new(),
            ..*self
        };
        copy.copy_from(self);
        copy
    }

    /// Becomes equal again to the heap that it was forked from.
    pub fn copy_from(&mut self, original: &Heap) {
        // Only a new array lacks the ROM.
        let mut start = self.rom_end;
        if self.words.len() < original.words.len() {
            (self.words, start) = (vec![0; original.words.len()], 0);
        }
        self.words[start..original.top()].copy_from_slice(&original.words[start..original.top()]);
        self.header = original.header;
    }
}
