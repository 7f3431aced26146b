//! Turns a frame into as few batches as the atlas allows.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::cache::{Cache, CacheCounters};
use super::instance::{BUILT_IN, Instance};
use super::piece::{Key, PIECE_SIZE, Piece};
use super::{CELL_COUNT, CELLS_ACROSS};
use crate::Frame;
use crate::frame::Source;
use crate::software::Culler;
use crate::stage::{Draw, Stage, Window};

/// The most cells that the batches of one frame may draw from between them: eight atlases.
pub const MAX_CELLS_A_FRAME: usize = 8 * CELL_COUNT;
/// The most instances that cutting large sprites into pieces may add to a frame.
pub const MAX_EXTRA_INSTANCES: usize = 1 << 16;

/// The frame needs so much art moved that drawing it in software is quicker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the frame's art is too much to stream through the atlas")]
pub struct TooMuchArt;

/// One draw call.
pub struct Batch<'a> {
    /// What to draw, back to front.
    pub instances: &'a [Instance],
    /// The window of each instance, or none if no layer of the frame does more than scroll.
    pub windows: &'a [Window],
    /// The atlas cells of each piece, along its rows. Instances index this.
    pub cell_table: &'a [u16],
    /// The whole atlas, [`ATLAS_PITCH`](super::ATLAS_PITCH) bytes a row.
    pub atlas: &'a [u8],
    /// For each row of cells, the columns of cells that have changed since the previous batch.
    pub changed_cells: &'a [Range<usize>; CELLS_ACROSS],
    /// Whether any instance draws from the frame's backdrop.
    pub shows_backdrop: bool,
}

/// Owns the atlas cache and batches frames through it.
pub struct Batcher {
    pub(super) cache: Cache,
    stage: Stage,
    culler: Culler,
    instances: Vec<Instance>,
    windows: Vec<Window>,
    /// For each instance, its index in the frame's [`Wants`]. The backdrop's is out of range.
    wants_of_instances: Vec<u32>,
    cell_table: Vec<u16>,
}

impl Batcher {
    /// A batcher with an empty atlas.
    pub fn new() -> Self {
        Self {
            cache: Cache::new(),
            stage: Stage::default(),
            culler: Culler::new(),
            instances: Vec::new(),
            windows: Vec::new(),
            wants_of_instances: Vec::new(),
            cell_table: Vec::new(),
        }
    }

    /// The cache's hits, misses and evictions so far.
    pub fn counters(&self) -> CacheCounters {
        self.cache.counters
    }

    /// Calls `draw` for each batch of the frame, in order: once if its art fits the atlas, and never if it is empty.
    /// After an error some batches may have been drawn, and the batcher is still in step with the caller's atlas.
    pub fn for_each_batch(&mut self, frame: &Frame, mut draw: impl FnMut(Batch)) -> Result<(), TooMuchArt> {
        let mut wants = self.build_instances(frame)?;
        self.cache.begin_frame(wants.list.iter().map(|want| want.piece.key()));

        let (mut start, mut cells) = (0, 0);
        for index in 0..self.instances.len() {
            let Some(want) = wants.list.get_mut(self.wants_of_instances[index] as usize) else { continue };
            if want.held_at.is_none_or(|held_at| held_at < start) {
                while !self.cache.hold(&want.piece, &mut self.cell_table) {
                    cells += self.cell_table.len();
                    self.end_batch(start..index, &mut draw);
                    start = index;
                    if cells >= MAX_CELLS_A_FRAME {
                        return Err(TooMuchArt);
                    }
                }
                want.held_at = Some(index);
                want.first_cell = (self.cell_table.len() - want.piece.cell_count()) as u16;
            }
            self.instances[index].first_cell = want.first_cell;
        }
        if start < self.instances.len() {
            self.end_batch(start..self.instances.len(), &mut draw);
        }
        Ok(())
    }

    fn end_batch(&mut self, range: Range<usize>, draw: &mut impl FnMut(Batch)) {
        let frame_goes_on = range.end < self.instances.len();
        let instances = &self.instances[range.clone()];
        draw(Batch {
            instances,
            windows: self.windows.get(range).unwrap_or_default(),
            cell_table: &self.cell_table,
            atlas: &self.cache.texels,
            changed_cells: &self.cache.changed,
            shows_backdrop: instances.iter().any(Instance::is_backdrop),
        });
        self.cache.end_batch(frame_goes_on);
        self.cell_table.clear();
    }

    fn build_instances<'a>(&mut self, frame: &Frame<'a>) -> Result<Wants<'a>, TooMuchArt> {
        self.instances.clear();
        self.windows.clear();
        self.wants_of_instances.clear();
        let mut wants = Wants::default();
        let draws = self.culler.cull(frame, self.stage.arrange(frame));
        for index in 0..draws.sprites.len() {
            let Some(draw) = draws.get(frame, index) else { continue };
            expand(frame, &draw, |instance, piece| {
                self.instances.push(instance);
                self.windows.extend(draw.window);
                self.wants_of_instances.push(piece.map_or(u32::MAX, |piece| wants.add(piece)));
            });
            if wants.cells > MAX_CELLS_A_FRAME || self.instances.len() > index + 1 + MAX_EXTRA_INSTANCES {
                return Err(TooMuchArt);
            }
        }
        Ok(wants)
    }
}

impl Default for Batcher {
    fn default() -> Self {
        Self::new()
    }
}

/// Emits a record's instances: none, one, or one for each piece of a large image that is on the screen.
#[inline]
fn expand<'a>(frame: &Frame<'a>, draw: &Draw, mut emit: impl FnMut(Instance, Option<Piece<'a>>)) {
    let Draw { info, window, ref outline } = *draw;
    let Some(source) = frame.source(info) else { return };
    let Some(axes) = outline.axes(info) else { return };
    let (image, palette) = match source {
        Source::Art(image, palette) => (image, palette),
        Source::BuiltIn(image) => (image, BUILT_IN),
        Source::Backdrop(_) => return emit(Instance::of_backdrop(info, axes), None),
    };
    if let Some(piece) = Piece::whole(image, palette) {
        return emit(Instance::of_piece(info, axes, &piece), Some(piece));
    }
    let Some(shown) = window.map_or(Some(outline.bounds), |window| window.shown_by(window.screen)) else { return };
    let [Some(columns), Some(rows)] = axes.map(|axis| axis.texels_within(shown)) else { return };
    for row in rows.0 / PIECE_SIZE..=rows.1 / PIECE_SIZE {
        for column in columns.0 / PIECE_SIZE..=columns.1 / PIECE_SIZE {
            let piece = Piece::square(image, palette, column, row);
            emit(Instance::of_piece(info, axes, &piece), Some(piece));
        }
    }
}

/// The different pieces that a frame draws, in the order of their first use.
#[derive(Default)]
struct Wants<'a> {
    list: Vec<Want<'a>>,
    indices: FxHashMap<Key, u32>,
    cells: usize,
}

struct Want<'a> {
    piece: Piece<'a>,
    /// The instance for which the piece was last put in a batch's table.
    held_at: Option<usize>,
    first_cell: u16,
}

impl<'a> Wants<'a> {
    #[inline]
    fn add(&mut self, piece: Piece<'a>) -> u32 {
        *self.indices.entry(piece.key()).or_insert_with(|| {
            self.cells += piece.cell_count();
            self.list.push(Want { piece, held_at: None, first_cell: 0 });
            self.list.len() as u32 - 1
        })
    }
}
