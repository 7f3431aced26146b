//! Turns a frame into as few batches as the atlas allows.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::cache::{Cache, CacheCounters};
use super::canvases::{CanvasRows, PlacedCanvas};
use super::detail::Detail;
use super::instance::{Instance, Kind};
use super::piece::{Key, PIECE_SIZE, Piece};
use super::{CELL_COUNT, CELLS_ACROSS};
use crate::Frame;
use crate::art::Texels;
use crate::made::{self, Canvas};
use crate::placement::{Axis, SCREEN};
use crate::software::Culler;
use crate::source::{Pixels, Source};
use crate::stage::{Draw, Draws, Stage, Window};
use crate::view::Mapping;

/// The most cells that the batches of one frame may draw from between them: eight atlases.
pub const MAX_CELLS_A_FRAME: usize = 8 * CELL_COUNT;
/// The most instances that cutting large sprites into pieces may add to a frame.
pub const MAX_EXTRA_INSTANCES: usize = 1 << 16;

/// The frame needs so much art moved that drawing it in software is quicker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the frame's art is too much to stream through the atlas")]
pub struct TooMuchArt;

/// What is drawn from one filling of the atlas. It is one draw call, and one more at each change to or from multiplying.
pub struct Batch<'a> {
    /// What to draw, back to front.
    pub instances: &'a [Instance],
    /// The window of each instance, or none if they all land on the screen itself.
    pub windows: &'a [Window],
    /// The detail of each instance, or none if the frame has no triangle, part or canvas. With these there are windows.
    pub details: &'a [Detail],
    /// The canvases that the frame draws, in its first batch.
    pub canvases: &'a [PlacedCanvas<'a>],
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
    details: Vec<Detail>,
    canvas_rows: CanvasRows,
    /// For each instance, its index in the frame's [`Wants`]. That of a backdrop or a canvas is out of range.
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
            details: Vec::new(),
            canvas_rows: CanvasRows::default(),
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
        let (mut wants, canvases) = self.build_instances(frame)?;
        self.cache.begin_frame(wants.list.iter().map(|want| want.piece.key()));

        let (mut start, mut cells) = (0, 0);
        for index in 0..self.instances.len() {
            let Some(want) = wants.list.get_mut(self.wants_of_instances[index] as usize) else { continue };
            if want.held_at.is_none_or(|held_at| held_at < start) {
                while !self.cache.hold(&want.piece, &mut self.cell_table) {
                    cells += self.cell_table.len();
                    self.end_batch(start..index, &canvases, &mut draw);
                    start = index;
                    if cells >= MAX_CELLS_A_FRAME {
                        return Err(TooMuchArt);
                    }
                }
                want.held_at = Some(index);
                want.first_cell = (self.cell_table.len() - want.piece.cell_count()) as u16;
            }
            self.instances[index].set_first_cell(want.first_cell);
        }
        if start < self.instances.len() {
            self.end_batch(start..self.instances.len(), &canvases, &mut draw);
        }
        Ok(())
    }

    fn end_batch(&mut self, range: Range<usize>, canvases: &[PlacedCanvas], draw: &mut impl FnMut(Batch)) {
        let frame_goes_on = range.end < self.instances.len();
        let instances = &self.instances[range.clone()];
        draw(Batch {
            instances,
            windows: self.windows.get(range.clone()).unwrap_or_default(),
            canvases: if range.start == 0 { canvases } else { &[] },
            details: self.details.get(range).unwrap_or_default(),
            cell_table: &self.cell_table,
            atlas: &self.cache.texels,
            changed_cells: &self.cache.changed,
            shows_backdrop: instances.iter().any(Instance::is_backdrop),
        });
        self.cache.end_batch(frame_goes_on);
        self.cell_table.clear();
    }

    fn build_instances<'a>(&mut self, frame: &Frame<'a>) -> Result<(Wants<'a>, Vec<PlacedCanvas<'a>>), TooMuchArt> {
        self.instances.clear();
        self.windows.clear();
        self.details.clear();
        self.wants_of_instances.clear();
        let mut wants = Wants::default();
        let (draws, shown) = self.culler.cull(frame, self.stage.arrange(frame));
        let (canvases, has_details) = survey(frame, draws);
        let canvases = self.canvas_rows.place(&canvases)?;
        for index in 0..draws.sprites.len() {
            let Some(draw) = draws.get(frame, index) else { continue };
            let (Some(source), Some(axes)) = (draw.source(frame), draw.outline.axes(draw.info)) else { continue };
            let mut add = |instance: Instance, piece: Option<Piece<'a>>| {
                let corner = piece.map_or([0; 2], |piece| [piece.left, piece.top]);
                if has_details {
                    let own = Window { mapping: Mapping::IDENTITY, size: SCREEN, screen: draw.outline.bounds };
                    self.instances.push(instance);
                    self.windows.push(*draw.window.unwrap_or(&own));
                    self.details.push(Detail::new(&source, corner, draw.triangle));
                } else {
                    let instance = instance.counted_from(axes, corner);
                    let shown = shown.get(index).filter(|_| draw.window.is_none());
                    self.instances.push(shown.map_or(instance, |&(_, shown)| instance.trimmed_to(axes, shown)));
                    self.windows.extend(draw.window);
                }
                self.wants_of_instances.push(piece.map_or(u32::MAX, |piece| wants.add(piece)));
            };
            match source.pixels {
                Pixels::Indexed(image) => {
                    each_piece(&draw, axes, &source, image, |piece| {
                        add(Instance::of_piece(draw.info, axes, &piece), Some(piece))
                    });
                }
                Pixels::Backdrop(_) => add(Instance::new(draw.info, axes, source.size, 0, Kind::Backdrop), None),
                Pixels::Canvas(canvas) => {
                    let mut instance = Instance::new(draw.info, axes, canvas.size, 0, Kind::Canvas);
                    instance.set_first_cell(self.canvas_rows.row_of(&canvas));
                    add(instance, None);
                }
            }
            if wants.cells > MAX_CELLS_A_FRAME || self.instances.len() > index + 1 + MAX_EXTRA_INSTANCES {
                return Err(TooMuchArt);
            }
        }
        Ok((wants, canvases))
    }
}

impl Default for Batcher {
    fn default() -> Self {
        Self::new()
    }
}

/// The canvases that are drawn, and whether anything needs a [`Detail`].
fn survey<'a>(frame: &Frame<'a>, draws: Draws) -> (Vec<Canvas<'a>>, bool) {
    let (mut canvases, mut has_details) = (Vec::new(), !draws.triangles.is_empty());
    let textures = draws.triangles.iter().filter_map(|triangle| Some(triangle.texture.as_ref()?.sprite));
    let sprites = draws.sprites.iter().map(|info| info.sprite).chain(textures);
    for source in sprites.filter(|&sprite| made::number_of(sprite).is_some()).filter_map(|it| frame.texture_source(it))
    {
        has_details |= source.size != source.pixels.size();
        if let Pixels::Canvas(canvas) = source.pixels {
            has_details = true;
            canvases.push(canvas);
        }
    }
    (canvases, has_details)
}

/// Gives `emit` a draw's image whole, or each piece of a large one that may be on the screen.
#[inline]
fn each_piece<'a>(draw: &Draw, axes: [Axis; 2], source: &Source, image: Texels<'a>, mut emit: impl FnMut(Piece<'a>)) {
    if let Some(piece) = Piece::whole(image) {
        return emit(piece);
    }
    let texels = if let Some(map) = draw.triangle.and_then(|triangle| triangle.texture) {
        let ends = [0, 1].map(|i| (map.first[i], map.first[i] + map.last[i]));
        [0, 1].map(|i| Some(if ends[i].1 < map.size[i] { ends[i] } else { (0, map.size[i] - 1) }))
    } else {
        let shown = draw.window.map_or(Some(draw.outline.bounds), |window| window.shown_by(window.screen));
        axes.map(|axis| axis.texels_within(shown?))
    };
    let pieces = |i: usize| {
        texels[i].map_or(0..0, |(first, last)| {
            (source.origin[i] + first) / PIECE_SIZE..(source.origin[i] + last) / PIECE_SIZE + 1
        })
    };
    for row in pieces(1) {
        pieces(0).for_each(|column| emit(Piece::square(image, column, row)));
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
