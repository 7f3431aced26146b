//! One record, made ready to give the colours of any row of a tile.

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, u8x16, u32x16};

use super::coverage::{Coverage, TILE, Tile};
use super::framebuffer::Framebuffer;
use super::run::Run;
use crate::art::{PADDING, Texels};
use crate::frame::Source;
use crate::palettes::BUILT_IN_PALETTE;
use crate::placement::{Axis, Bounds};
use crate::stage::{Draw, Window};
use crate::view::FRACTION;
use crate::{Frame, PALETTE_COUNT, PALETTE_SIZE, Palettes, Picture, SpriteInfo};

pub(super) struct Brush<'a, S: Simd> {
    pub bounds: Bounds,
    /// Every texel is either opaque or clear.
    pub is_opaque: bool,
    simd: S,
    info: &'a SpriteInfo,
    colors: Colors<'a, S>,
    across: Axis,
    down: Axis,
    /// The window that the axes are seen through, unless they take the screen's own pixels.
    warp: Option<&'a Window>,
    width: u32,
    is_square_on: bool,
    /// The 16 pixels of a run all come from 16 neighbouring texels of one row, so one load and a shuffle fetch them.
    follows_rows: bool,
}

enum Colors<'a, S: Simd> {
    /// An image of at most 16 colours, whose palette is already shaded and stays in registers.
    Few(Texels<'a>, Run<S>),
    Many(Texels<'a>, &'a Palettes, u16),
    Backdrop(&'a Picture),
}

/// How the texels of one tile are fetched.
#[derive(Clone, Copy)]
enum Fetch<S: Simd> {
    Shuffle { first_column: i32, pattern: u8x16<S> },
    Gather,
}

impl<'a, S: Simd> Brush<'a, S> {
    #[inline(always)]
    pub fn unless_hidden(simd: S, frame: &Frame<'a>, draw: Option<Draw<'a>>, coverage: &Coverage) -> Option<Self> {
        let draw = draw?;
        if coverage.hides(simd, draw.screen_bounds()) { None } else { Self::new(simd, frame, &draw) }
    }

    #[inline(always)]
    pub fn new(simd: S, frame: &Frame<'a>, draw: &Draw<'a>) -> Option<Self> {
        let Draw { info, window: mut warp, ref outline } = *draw;
        let [mut across, mut down] = outline.axes(info)?;
        if let Some(window) = warp
            && let Some([x, y]) = window.mapping.offset()
        {
            (across.origin, down.origin, warp) = (across.at(x, y), down.at(x, y), None);
        }
        let palettes = frame.palettes.colors.as_chunks().0;
        let mut is_opaque = info.alpha == 255;
        let colors = match frame.source(info)? {
            Source::Art(image, first) if image.has_two_planes() => {
                for step in 0..=usize::from(image.highest_index) / PALETTE_SIZE {
                    let palette = &palettes[(usize::from(first) + step) % PALETTE_COUNT];
                    is_opaque &= Run::load(simd, palette).translucent_lanes() == 0;
                }
                Colors::Many(image, frame.palettes, first)
            }
            Source::Art(image, palette) => {
                let palette = Run::load(simd, &palettes[usize::from(palette)]);
                is_opaque &= palette.translucent_lanes().trailing_zeros() > image.highest_index.into();
                Colors::Few(image, palette.shade(info))
            }
            Source::BuiltIn(image) => Colors::Few(image, Run::load(simd, &BUILT_IN_PALETTE).shade(info)),
            Source::Backdrop(picture) => Colors::Backdrop(picture),
        };
        let is_square_on = outline.is_square_on() && warp.is_none();
        let is_level = is_square_on && across.per_y == 0;
        let follows_rows = is_level && outline.pixels[0] >= outline.texels[0];
        let (bounds, width) = (draw.screen_bounds(), outline.texels[0]);
        Some(Self { bounds, is_opaque, simd, info, colors, across, down, warp, width, is_square_on, follows_rows })
    }

    /// The open pixels of a piece of the bounds, unless there are none or a turned sprite leaves that corner empty.
    #[inline(always)]
    pub fn open_tile(&self, coverage: &Coverage, area: Bounds) -> Option<Tile> {
        if !self.is_square_on {
            let shown = if let Some(window) = self.warp { window.shown_by(area)? } else { area };
            self.across.texels_within(shown)?;
            self.down.texels_within(shown)?;
        }
        coverage.open_tile(self.simd, area)
    }

    /// Leaves in a tile only the pixels that an opaque sprite covers, and paints them if there is a framebuffer.
    #[inline(always)]
    pub fn paint(&self, tile: &mut Tile, mut framebuffer: Option<&mut Framebuffer>) {
        let fetch = self.fetch(tile);
        for row in set_bits(tile.used_rows) {
            let (x, y) = (usize::from(tile.left), usize::from(tile.top) + row);
            let (run, inside) = self.run(fetch, x as i32, y as i32);
            tile.rows[row] &= inside & run.alpha.simd_eq(255).to_bitmask() as u16;
            if let Some(framebuffer) = &mut framebuffer {
                framebuffer.paint(self.simd, x, y, run, tile.rows[row]);
            }
        }
    }

    /// Blends any sprite into a tile's pixels.
    #[inline(always)]
    pub fn blend(&self, tile: &Tile, framebuffer: &mut Framebuffer) {
        let fetch = self.fetch(tile);
        for row in set_bits(tile.used_rows) {
            let (x, y) = (usize::from(tile.left), usize::from(tile.top) + row);
            let (run, inside) = self.run(fetch, x as i32, y as i32);
            framebuffer.blend(self.simd, x, y, run, tile.rows[row] & inside);
        }
    }

    #[inline(always)]
    fn fetch(&self, tile: &Tile) -> Fetch<S> {
        if !self.follows_rows {
            return Fetch::Gather;
        }
        let columns = self.values(self.across, tile.left.into(), 0) >> self.across.shift;
        // A flipped sprite runs backwards, and its last lanes may reach into the padding before the first row.
        let first_column = columns[0].min(columns[TILE - 1]);
        let (low, high) = (columns - first_column).cast_unsigned().split();
        let (low, high) = low.relaxed_narrow(high).split();
        Fetch::Shuffle { first_column, pattern: low.relaxed_narrow(high) }
    }

    /// The shaded colours of the 16 pixels from `x`, `y` on, and a bit for each that may be inside the sprite.
    #[inline(always)]
    fn run(&self, fetch: Fetch<S>, x: i32, y: i32) -> (Run<S>, u16) {
        match self.colors {
            Colors::Few(image, palette) => {
                let (indices, inside) = self.indices(image, fetch, x, y);
                (palette.look_up(indices), inside)
            }
            Colors::Many(image, palettes, first) => {
                let (indices, inside) = self.indices(image, fetch, x, y);
                let mut colors = [[0; 4]; TILE];
                for (color, index) in colors.iter_mut().zip(indices.to_array()) {
                    *color = palettes.color(first, index);
                }
                (Run::load(self.simd, &colors).shade(self.info), inside)
            }
            Colors::Backdrop(picture) => {
                let (run, inside) = self.backdrop_run(picture.xrgb(), fetch, x, y);
                (run.shade(self.info), inside)
            }
        }
    }

    #[inline(always)]
    fn backdrop_run(&self, pixels: &[u32], fetch: Fetch<S>, x: i32, y: i32) -> (Run<S>, u16) {
        // A picture has no padding, so the runs at its very ends are gathered.
        if let Fetch::Shuffle { first_column, pattern } = fetch
            && let Some(rest) = pixels.get(self.row_start(first_column, y) as usize..)
            && let Some(texels) = rest.first_chunk()
        {
            return (Run::load_xrgb(self.simd, texels).look_up(pattern), u16::MAX);
        }
        let (mut texels, inside) = self.offsets(x, y);
        for texel in &mut texels {
            *texel = pixels[*texel as usize];
        }
        (Run::load_xrgb(self.simd, &texels), inside)
    }

    /// Where a column of the texel row that screen row `y` shows is in the source.
    #[inline(always)]
    fn row_start(&self, column: i32, y: i32) -> i32 {
        (self.down.at(0, y) >> self.down.shift) * self.width as i32 + column
    }

    #[inline(always)]
    fn indices(&self, image: Texels, fetch: Fetch<S>, x: i32, y: i32) -> (u8x16<S>, u16) {
        match fetch {
            Fetch::Shuffle { first_column, pattern } => {
                let start = (PADDING as i32 + self.row_start(first_column, y)) as usize;
                let texels = u8x16::from_slice(self.simd, &image.padded[start..start + TILE]);
                // The bounds of a sprite that is square on are exact, and the tile is already cut to them.
                (texels.swizzle_dyn(pattern), u16::MAX)
            }
            Fetch::Gather => {
                let (offsets, inside) = self.offsets(x, y);
                let (texels, mut indices) = (image.indices(), [0; TILE]);
                for (index, offset) in indices.iter_mut().zip(offsets) {
                    *index = texels[offset as usize];
                }
                (u8x16::load_array(self.simd, indices), inside)
            }
        }
    }

    /// Where the texels of 16 pixels are in the source, and a bit for each that is inside it. The others get 0.
    #[inline(always)]
    fn offsets(&self, x: i32, y: i32) -> ([u32; TILE], u16) {
        let (across, down, on_plane) = if let Some(window) = self.warp {
            let (start, step) = (window.mapping.at(x, y), window.mapping.per_x);
            let columns = (self.lanes() * step[0] + start[0]) >> FRACTION;
            let rows = (self.lanes() * step[1] + start[1]) >> FRACTION;
            let across = columns * self.across.per_x + rows * self.across.per_y + self.across.origin;
            let down = columns * self.down.per_x + rows * self.down.per_y + self.down.origin;
            let [width, height] = window.size.map(i32::cast_unsigned);
            (across, down, Some(columns.cast_unsigned().simd_lt(width) & rows.cast_unsigned().simd_lt(height)))
        } else {
            (self.values(self.across, x, y), self.values(self.down, x, y), None)
        };
        let (across, down) = (across.cast_unsigned(), down.cast_unsigned());
        let mut inside = across.simd_lt(self.across.end) & down.simd_lt(self.down.end);
        if let Some(on_plane) = on_plane {
            inside &= on_plane;
        }
        let offsets = (down >> self.down.shift) * self.width + (across >> self.across.shift);
        (inside.select(offsets, u32x16::splat(self.simd, 0)).to_array(), inside.to_bitmask() as u16)
    }

    #[inline(always)]
    fn values(&self, axis: Axis, x: i32, y: i32) -> i32x16<S> {
        self.lanes() * axis.per_x + axis.at(x, y)
    }

    #[inline(always)]
    fn lanes(&self) -> i32x16<S> {
        i32x16::load_array(self.simd, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15])
    }
}

#[inline(always)]
fn set_bits(mut bits: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize % TILE);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
