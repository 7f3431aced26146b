//! The passes over a frame's draws.
//!
//! Sprites are visited from front to back. An opaque one is painted where the [`Coverage`] is still open, and closes
//! it, so each pixel is written once however deep the crowd. A translucent one needs what lies behind it: its open
//! tiles are put aside, and blended from back to front at the end.
//!
//! A function that is kept out of line calls `vectorize`, so that it is still compiled for the chosen instruction set.

use fearless_simd::prelude::*;

use super::brush::{Brush, Format, may_be_opaque};
use super::coverage::Coverage;
use super::run::Run;
use super::stamps::{Placed, Stamps};
use super::stencil::Band;
use super::tile::{Colors, TILE, Tile, screen_tiles};
use crate::placement::Bounds;
use crate::stage::Draws;
use crate::work::Seen;
use crate::{Frame, Painting, Picture, SpriteInfo};

/// The most translucent tiles that are put aside, give or take one sprite's. It bounds memory, not the picture.
const MAX_DEFERRED_TILES: usize = 1 << 15;

/// What the pass from front to back gives.
pub(super) enum Output<'a> {
    Picture(&'a mut Picture),
    /// The index of each draw that may show, front first, and a box round the pixels where it does.
    Visible(&'a mut Vec<(usize, Bounds)>),
    /// What painting the picture would take.
    Counts(&'a mut Painting),
}

/// Adds a tile to the part of a draw that shows.
#[inline(never)]
fn note_visible(visible: &mut Vec<(usize, Bounds)>, index: usize, tile: &Tile) {
    match (visible.last_mut(), tile.bounds()) {
        (Some((last, shown)), Some(more)) if *last == index => *shown = shown.union(more),
        (_, bounds) => visible.extend(bounds.map(|bounds| (index, bounds))),
    }
}

pub(super) struct Painter {
    coverage: Coverage,
    /// The open tiles of translucent sprites, front first, each with the index of its record.
    deferred: Vec<(u32, Tile)>,
    stamps: Stamps,
    band: Band,
    colors: Box<Colors>,
}

impl Painter {
    pub fn new() -> Self {
        let (coverage, stamps, band) = (Coverage::new(), Stamps::new(), Band::default());
        Self { coverage, deferred: Vec::new(), stamps, band, colors: bytemuck::zeroed_box() }
    }

    #[inline(always)]
    pub fn paint<S: Simd>(&mut self, simd: S, frame: &Frame, draws: Draws, picture: &mut Picture) {
        picture.xrgb_mut().fill(frame.background & 0xFF_FFFF);
        let unvisited = self.front_to_back(simd, frame, draws, &mut Output::Picture(picture));
        for index in 0..unvisited {
            let first = self.deferred.len();
            self.visit_translucent(simd, frame, draws, index);
            self.blend_deferred(simd, frame, draws, first, picture);
        }
        self.blend_deferred(simd, frame, draws, 0, picture);
    }

    /// Returns how many sprites at the back may still show, which is none unless too many tiles were put aside.
    #[inline(never)]
    pub fn front_to_back<S: Simd>(&mut self, simd: S, frame: &Frame, draws: Draws, output: &mut Output) -> usize {
        simd.vectorize(
            #[inline(always)]
            || {
                self.coverage.open_all();
                self.stamps.clear();
                let (mut left, first_stencil) = (draws.sprites.len(), frame.art.first_stencil());
                while let Some(index) = left.checked_sub(1) {
                    left = index;
                    let (info, window) = (&draws.sprites[index], draws.windows.get(index));
                    if let Some(stamp) = self.stamps.find(simd, info, window) {
                        if !paint_stamp(&stamp, &mut self.coverage, index, output) {
                            continue;
                        }
                    } else if info.sprite >= first_stencil
                        && info.sprite != SpriteInfo::SOLID
                        && let (None, Output::Picture(picture)) = (window, &mut *output)
                        && let glyphs @ 1.. =
                            self.band.paint(simd, frame, &draws.sprites[..=index], &mut self.coverage, picture)
                    {
                        left = index + 1 - glyphs;
                    } else {
                        self.visit(simd, frame, draws, index, output);
                        if self.deferred.len() > MAX_DEFERRED_TILES {
                            return index;
                        }
                    }
                    if self.coverage.is_full(simd) {
                        break;
                    }
                }
                0
            },
        )
    }

    /// Paints any draw that is opaque, and puts aside any other.
    #[inline(never)]
    fn visit<S: Simd>(&mut self, simd: S, frame: &Frame, draws: Draws, index: usize, output: &mut Output) {
        simd.vectorize(
            #[inline(always)]
            || {
                let Some(draw) = draws.get(frame, index) else { return };
                let (bounds, is_counting) = (draw.screen_bounds(), matches!(output, Output::Counts(_)));
                if let Output::Counts(counts) = output {
                    counts.tiles += u64::from(bounds.fill_cost()) / (TILE * TILE) as u64;
                }
                if self.coverage.hides(simd, bounds) {
                    return;
                }
                let kept;
                let brush = if may_be_opaque(draw.info) || is_counting {
                    kept = Brush::new(simd, frame, &draw, Format::Screen);
                    kept.as_ref()
                } else {
                    None
                };
                let Some(brush) = brush.filter(|brush| brush.is_opaque || is_counting) else {
                    return match output {
                        Output::Picture(_) => self.visit_translucent(simd, frame, draws, index),
                        Output::Visible(visible) => visible.push((index, bounds)),
                        Output::Counts(_) => {}
                    };
                };
                if brush.is_opaque
                    && let Some(stamp) = self.stamps.make(simd, &draw, brush)
                {
                    paint_stamp(&stamp, &mut self.coverage, index, output);
                    return;
                }
                let mut runs = 0;
                for area in screen_tiles(bounds) {
                    let Some(mut tile) = self.coverage.open_tile(simd, area) else { continue };
                    if !brush.cut(&mut tile) {
                        continue;
                    }
                    // A tile with few rows takes as long as one with half of them.
                    runs += tile.used_rows.count_ones().max(TILE as u32 / 2);
                    if !brush.is_opaque {
                        continue;
                    }
                    let solid_color = brush.solid_color();
                    if solid_color.is_none() {
                        brush.color(&mut tile, &mut self.colors);
                    }
                    self.coverage.close(simd, &tile);
                    match (&mut *output, solid_color) {
                        (Output::Picture(picture), Some(color)) => tile.paint(picture, |_| Run::splat(simd, color)),
                        (Output::Picture(picture), None) => tile.paint(picture, |row| self.colors.row(simd, row)),
                        (Output::Visible(visible), _) => note_visible(visible, index, &tile),
                        (Output::Counts(_), _) => {}
                    }
                }
                if let Output::Counts(counts) = output {
                    let seen = Seen { window: draw.window, triangle: draw.triangle };
                    counts.add(draw.info, seen, draw.source(frame), runs.into());
                }
            },
        );
    }

    /// Puts a draw's open tiles aside.
    #[inline(never)]
    fn visit_translucent<S: Simd>(&mut self, simd: S, frame: &Frame, draws: Draws, index: usize) {
        simd.vectorize(
            #[inline(always)]
            || {
                let Some(draw) = draws.get(frame, index) else { return };
                for area in screen_tiles(draw.screen_bounds()) {
                    if let Some(tile) = self.coverage.open_tile(simd, area) {
                        self.deferred.push((index as u32, tile));
                    }
                }
            },
        );
    }

    /// Blends the tiles that were put aside from `first` on, and forgets them.
    #[inline(never)]
    fn blend_deferred<S: Simd>(&mut self, simd: S, frame: &Frame, draws: Draws, first: usize, picture: &mut Picture) {
        simd.vectorize(
            #[inline(always)]
            || {
                for tiles in self.deferred[first..].chunk_by_mut(|a, b| a.0 == b.0).rev() {
                    let Some(draw) = draws.get(frame, tiles[0].0 as usize) else { continue };
                    let Some(brush) = Brush::new(simd, frame, &draw, Format::Screen) else { continue };
                    for (_, tile) in tiles {
                        if brush.cut(tile) {
                            brush.color(tile, &mut self.colors);
                            tile.blend(simd, picture, &self.colors, draw.info.blend());
                        }
                    }
                }
                self.deferred.truncate(first);
            },
        );
    }
}

/// Says whether any of it shows.
#[inline(always)]
fn paint_stamp<S: Simd>(stamp: &Placed<S>, coverage: &mut Coverage, index: usize, output: &mut Output) -> bool {
    let simd = stamp.pixels.simd;
    let Some(tile) = coverage.open_among(stamp.corner, stamp.pixels) else { return false };
    coverage.close(simd, &tile);
    match output {
        Output::Picture(picture) => tile.paint(picture, |row| stamp.colors.row(simd, row)),
        Output::Visible(visible) => note_visible(visible, index, &tile),
        Output::Counts(_) => {}
    }
    true
}
