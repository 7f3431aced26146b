//! Which pieces are in the atlas, and which go when it is full.
//!
//! The least recently used go first. That alone would let a frame with more art than the atlas flush out the player's
//! ship, as any scan flushes an LRU cache. So a frame first touches all that it wants, and when even that must give
//! way, the *newcomers* go: pieces that this frame loaded and has finished drawing.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::piece::{Key, Piece};
use super::recency::Recency;
use super::{ATLAS_PITCH, ATLAS_SIZE, CELL_COUNT, CELLS_ACROSS};

/// Ending a batch to free fewer newcomers' cells than this could cost a draw call a sprite.
const MIN_CELLS_WORTH_A_BATCH: usize = CELL_COUNT / 8;

/// What the atlas has done since it was made, counted in pieces: whole sprites, or squares of very large ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CacheCounters {
    /// A frame found a piece in the atlas. Drawing it many times counts once.
    pub hits: u64,
    /// A piece was loaded.
    pub misses: u64,
    /// A piece was dropped to make room.
    pub evictions: u64,
}

/// A piece in the atlas, as the viewer needs it.
#[derive(Clone, Copy)]
pub(super) struct Resident {
    pub slot: u16,
    /// Across and down.
    pub cells: [u16; 2],
    pub has_two_planes: bool,
    pub palette: u16,
    pub last_use: Use,
}

/// What the latest frame did with a piece.
#[derive(Clone, Copy)]
pub(super) enum Use {
    Earlier,
    Hit,
    Miss,
    MissThatEvicted,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    key: Key,
    /// The ends of the piece's chain in `next_cell`.
    first_cell: u16,
    last_cell: u16,
    cell_count: u16,
    /// The last frame that wants the piece kept, or 0.
    wanted_in: u64,
    /// The frame in which the piece is a newcomer, or 0.
    new_in: u64,
    /// The last batch that draws from it.
    batch: u64,
    history: History,
}

/// What only the viewer reads.
#[derive(Clone, Copy, Default)]
struct History {
    cells_across: u16,
    has_two_planes: bool,
    palette: u16,
    loaded_in: u64,
    drawn_in: u64,
    evicted_others: bool,
}

pub(super) struct Cache {
    pub texels: Box<[u8]>,
    /// For each row of cells, the columns that changed since the last batch was drawn.
    pub changed: [Range<usize>; CELLS_ACROSS],
    pub counters: CacheCounters,
    slots: FxHashMap<Key, u16>,
    entries: Vec<Entry>,
    spare_slots: Vec<u16>,
    recency: Recency,
    /// Each piece's cells are a chain, and so are the free ones, so that freeing a piece of any size is one splice.
    next_cell: Vec<u16>,
    first_free: u16,
    free_count: usize,
    frame: u64,
    batch: u64,
    /// The newcomers that the current batch draws from.
    newcomers: Vec<u16>,
    newcomer_cells: usize,
    /// Pieces that this frame and the last one drew but lost. One that comes straight back is no newcomer.
    lost_this_frame: FxHashSet<Key>,
    lost_last_frame: FxHashSet<Key>,
}

impl Cache {
    pub fn new() -> Self {
        Self {
            texels: vec![0; ATLAS_PITCH * ATLAS_SIZE].into(),
            changed: [const { 0..0 }; CELLS_ACROSS],
            counters: CacheCounters::default(),
            slots: FxHashMap::default(),
            entries: vec![Entry::default(); CELL_COUNT + 1],
            spare_slots: (1..=CELL_COUNT as u16).rev().collect(),
            recency: Recency::new(CELL_COUNT as u16),
            next_cell: (1..=CELL_COUNT as u16).collect(),
            first_free: 0,
            free_count: CELL_COUNT,
            frame: 0,
            batch: 1,
            newcomers: Vec::new(),
            newcomer_cells: 0,
            lost_this_frame: FxHashSet::default(),
            lost_last_frame: FxHashSet::default(),
        }
    }

    /// Starts a frame by touching those of its pieces that are here.
    pub fn begin_frame(&mut self, wanted: impl Iterator<Item = Key>) {
        self.frame += 1;
        std::mem::swap(&mut self.lost_this_frame, &mut self.lost_last_frame);
        self.lost_this_frame.clear();
        for key in wanted {
            if let Some(&slot) = self.slots.get(&key) {
                self.counters.hits += 1;
                self.entries[usize::from(slot)].wanted_in = self.frame;
                self.recency.make_newest(slot);
            }
        }
    }

    /// Holds a piece for the current batch, loading it if need be, and appends its cells to `table`. Returns false if
    /// the batch must be drawn first. A new batch always has room.
    #[must_use]
    pub fn hold(&mut self, piece: &Piece, table: &mut Vec<u16>) -> bool {
        let Some(slot) = self.slots.get(&piece.key()).copied().or_else(|| self.load(piece)) else { return false };
        let entry = &mut self.entries[usize::from(slot)];
        (entry.wanted_in, entry.batch) = (self.frame, self.batch);
        (entry.history.drawn_in, entry.history.palette) = (self.frame, piece.image.palette);
        if entry.new_in == self.frame {
            self.newcomers.push(slot);
            self.newcomer_cells += usize::from(entry.cell_count);
        }
        table.extend(self.cells_of(slot));
        self.recency.make_newest(slot);
        true
    }

    /// The cells of a piece, along its rows.
    pub fn cells_of(&self, slot: u16) -> impl Iterator<Item = u16> {
        let entry = &self.entries[usize::from(slot)];
        let chain = std::iter::successors(Some(entry.first_cell), |&cell| Some(self.next_cell[usize::from(cell)]));
        chain.take(entry.cell_count.into())
    }

    /// Every piece in the atlas, in no order.
    pub fn residents(&self) -> impl Iterator<Item = Resident> {
        self.slots.values().map(|&slot| {
            let Entry { cell_count, history, .. } = self.entries[usize::from(slot)];
            let last_use = match (history.drawn_in == self.frame, history.loaded_in == self.frame) {
                (false, _) => Use::Earlier,
                (true, false) => Use::Hit,
                (true, true) if history.evicted_others => Use::MissThatEvicted,
                (true, true) => Use::Miss,
            };
            let History { cells_across, has_two_planes, palette, .. } = history;
            Resident { slot, cells: [cells_across, cell_count / cells_across], has_two_planes, palette, last_use }
        })
    }

    /// Notes that the batch has been drawn. If the frame goes on, its newcomers are the next to be evicted.
    pub fn end_batch(&mut self, frame_goes_on: bool) {
        for slot in self.newcomers.drain(..).filter(|_| frame_goes_on) {
            self.entries[usize::from(slot)].wanted_in = 0;
            self.recency.make_oldest(slot);
        }
        self.newcomer_cells = 0;
        self.changed.fill(0..0);
        self.batch += 1;
    }

    fn load(&mut self, piece: &Piece) -> Option<u16> {
        let cell_count = piece.cell_count();
        let history = History {
            cells_across: piece.cells_across() as u16,
            has_two_planes: piece.image.has_two_planes(),
            loaded_in: self.frame,
            evicted_others: self.free_count < cell_count,
            ..History::default()
        };
        while self.free_count < cell_count {
            let oldest = self.recency.oldest();
            let entry = &self.entries[usize::from(oldest)];
            let can_be_spared = entry.wanted_in == self.frame && self.newcomer_cells >= MIN_CELLS_WORTH_A_BATCH;
            if entry.batch == self.batch || can_be_spared {
                return None;
            }
            self.evict(oldest);
        }

        let (first_cell, mut last_cell) = (self.first_free, self.first_free);
        for nth in 0..cell_count {
            last_cell = self.first_free;
            self.first_free = self.next_cell[usize::from(last_cell)];
            piece.copy_cell(nth, last_cell, &mut self.texels);
            self.mark_changed(last_cell);
        }
        self.free_count -= cell_count;
        self.counters.misses += 1;

        let key = piece.key();
        let new_in = if self.lost_last_frame.contains(&key) { 0 } else { self.frame };
        let slot = self.spare_slots.pop().expect("there are as many slots as cells");
        self.entries[usize::from(slot)] = Entry {
            key,
            first_cell,
            last_cell,
            cell_count: cell_count as u16,
            new_in,
            wanted_in: 0,
            batch: 0,
            history,
        };
        self.slots.insert(key, slot);
        Some(slot)
    }

    fn evict(&mut self, slot: u16) {
        let entry = self.entries[usize::from(slot)];
        self.next_cell[usize::from(entry.last_cell)] = self.first_free;
        self.first_free = entry.first_cell;
        self.free_count += usize::from(entry.cell_count);
        self.slots.remove(&entry.key);
        self.recency.remove(slot);
        self.spare_slots.push(slot);
        if entry.new_in == self.frame || entry.wanted_in == self.frame {
            self.lost_this_frame.insert(entry.key);
        }
        self.counters.evictions += 1;
    }

    fn mark_changed(&mut self, cell: u16) {
        let (column, changed) = (usize::from(cell) % CELLS_ACROSS, &mut self.changed[usize::from(cell) / CELLS_ACROSS]);
        let start = if changed.end == 0 { column } else { changed.start.min(column) };
        *changed = start..changed.end.max(column + 1);
    }
}
