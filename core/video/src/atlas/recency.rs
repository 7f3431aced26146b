//! A doubly linked list of small indices, from the most recently used to the least.

/// Slots count from 1. Index 0 is the list's own link, which closes the ring and spares every operation its edge cases.
pub(super) struct Recency {
    links: Vec<Link>,
}

#[derive(Clone, Copy)]
struct Link {
    newer: u16,
    older: u16,
}

impl Recency {
    pub fn new(slots: u16) -> Self {
        Self { links: (0..=slots).map(|slot| Link { newer: slot, older: slot }).collect() }
    }

    /// The least recently used slot, or 0 when the list is empty.
    pub fn oldest(&self) -> u16 {
        self.links[0].newer
    }

    /// Puts a slot at the recent end, whether or not it was in the list.
    pub fn make_newest(&mut self, slot: u16) {
        self.remove(slot);
        self.insert(slot, Link { newer: 0, older: self.links[0].older });
    }

    pub fn make_oldest(&mut self, slot: u16) {
        self.remove(slot);
        self.insert(slot, Link { newer: self.oldest(), older: 0 });
    }

    pub fn remove(&mut self, slot: u16) {
        let link = std::mem::replace(&mut self.links[usize::from(slot)], Link { newer: slot, older: slot });
        self.links[usize::from(link.newer)].older = link.older;
        self.links[usize::from(link.older)].newer = link.newer;
    }

    fn insert(&mut self, slot: u16, link: Link) {
        self.links[usize::from(slot)] = link;
        self.links[usize::from(link.newer)].older = slot;
        self.links[usize::from(link.older)].newer = slot;
    }
}
