//! Copies of a heap, in which a debugger can run what it likes.

use super::Heap;

impl Heap {
    /// An equal heap.
    pub fn fork(&self) -> Heap {
        let mut copy = Heap { words: Vec::new(), rom: self.rom.clone(), survivors: Vec::new(), ..*self };
        copy.copy_from(self);
        copy
    }

    /// Becomes equal again to the heap that it was forked from.
    pub fn copy_from(&mut self, original: &Heap) {
        if self.words.len() < original.words.len() {
            self.words = vec![0; original.words.len()];
        }
        self.words[..original.top()].copy_from_slice(&original.words[..original.top()]);
        self.header = original.header;
    }
}
