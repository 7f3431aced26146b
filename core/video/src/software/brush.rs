//! A sprite prepared for drawing: its texel mapping and tinted palette, computed once and reused for each row.

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, mask32x16, u8x16, u32x16};

use super::coverage::{Coverage, TILE, Tile};
use super::framebuffer::Framebuffer;
use super::run::{Run, lanes};
use super::triangle;
use crate::art::PADDING;
use crate::palettes::BUILT_IN_PALETTE;
use crate::placement::{Axis, Bounds};
use crate::source::Pixels;
use crate::stage::{Draw, Window};
use crate::triangle::Raster;
use crate::view::FRACTION;
use crate::{Blend, Frame, PALETTE_COUNT, PALETTE_SIZE, Palettes, Rgba, SpriteInfo};

pub(super) struct Brush<'a, S: Simd> {
    pub bounds: Bounds,
    /// Every texel either hides what is behind it or is clear.
    pub is_opaque: bool,
    pub info: &'a SpriteInfo,
    simd: S,
    colors: Colors<'a, S>,
    across: Axis,
    down: Axis,
    /// The window that the axes are seen through, unless they take the screen's own pixels.
    warp: Option<&'a Window>,
    /// The triangle that the sprite is cut to, and what to add to a pixel of the screen for it if there is no warp.
    triangle: Option<(&'a Raster, [i32; 2])>,
    stride: u32,
    is_square_on: bool,
    /// The 16 pixels of a run all come from 16 neighbouring texels of one row, so one load and a shuffle fetch them.
    follows_rows: bool,
}

/// Each slice starts at the sprite's first texel, or for indices at the padding before it.
enum Colors<'a, S: Simd> {
    /// An image of at most 16 colours, whose palette is already shaded and stays in registers.
    Few(&'a [u8], Run<S>),
    Many(&'a [u8], &'a Palettes, u16),
    /// A canvas or the backdrop, which is opaque and has blue first.
    Direct {
        pixels: &'a [Rgba],
        is_backdrop: bool,
    },
}

/// What a brush blends into.
pub(super) trait Surface {
    /// Lays a run on the 16 pixels from a place on.
    fn blend<S: Simd>(&mut self, simd: S, place: [usize; 2], run: Run<S>, mode: Blend);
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
        let Draw { info, window: mut warp, ref outline, triangle } = *draw;
        let ([mut across, mut down], mut offset) = (outline.axes(info)?, [0; 2]);
        if let Some(window) = warp
            && let Some([x, y]) = window.mapping.offset()
        {
            (across.origin, down.origin, warp, offset) = (across.at(x, y), down.at(x, y), None, [x, y]);
        }
        let (source, palettes) = (draw.source(frame)?, frame.palettes.colors.as_chunks().0);
        let mut is_opaque = info.alpha == 255 && info.blend() == Blend::Normal;
        let colors = match source.pixels {
            Pixels::Indexed(image) => {
                let texels = &image.padded[source.start()..];
                match palettes.get(usize::from(image.palette)) {
                    Some(_) if image.has_two_planes() => {
                        for step in 0..=usize::from(image.highest_index) / PALETTE_SIZE {
                            let palette = &palettes[(usize::from(image.palette) + step) % PALETTE_COUNT];
                            is_opaque &= Run::load(simd, palette).translucent_lanes() == 0;
                        }
                        Colors::Many(texels, frame.palettes, image.palette)
                    }
                    palette => {
                        let palette = Run::load(simd, palette.unwrap_or(&BUILT_IN_PALETTE));
                        is_opaque &= palette.translucent_lanes().trailing_zeros() > image.highest_index.into();
                        Colors::Few(texels, palette.shade(info))
                    }
                }
            }
            Pixels::Backdrop(picture) => {
                Colors::Direct { pixels: bytemuck::cast_slice(picture.xrgb()), is_backdrop: true }
            }
            Pixels::Canvas(canvas) => {
                is_opaque = false;
                Colors::Direct { pixels: &canvas.pixels[source.start()..], is_backdrop: false }
            }
        };
        let is_square_on = outline.is_square_on() && warp.is_none();
        let is_level = is_square_on && across.per_y == 0 && triangle.is_none_or(|triangle| triangle.texture.is_none());
        Some(Self {
            bounds: draw.screen_bounds(),
            is_opaque,
            info,
            simd,
            colors,
            across,
            down,
            warp,
            triangle: triangle.map(|triangle| (triangle, offset)),
            stride: source.stride(),
            is_square_on,
            follows_rows: is_level && outline.pixels[0] >= outline.texels[0],
        })
    }

    /// The open pixels of a piece of the bounds, unless there are none or the sprite leaves that corner empty.
    #[inline(always)]
    pub fn open_tile(&self, coverage: &Coverage, area: Bounds) -> Option<Tile> {
        self.reaches(area)?;
        self.cut(coverage.open_tile(self.simd, area)?)
    }

    /// [`Brush::open_tile`] where nothing is hidden.
    #[inline(always)]
    pub fn whole_tile(&self, area: Bounds) -> Option<Tile> {
        self.reaches(area)?;
        self.cut(Tile::whole(area))
    }

    #[inline(always)]
    fn reaches(&self, area: Bounds) -> Option<()> {
        if !self.is_square_on {
            let shown = if let Some(window) = self.warp { window.shown_by(area)? } else { area };
            self.across.texels_within(shown)?;
            self.down.texels_within(shown)?;
        }
        Some(())
    }

    #[inline(always)]
    fn cut(&self, mut tile: Tile) -> Option<Tile> {
        if let (Some((raster, offset)), None) = (self.triangle, self.warp) {
            triangle::cut_tile(self.simd, raster, offset, &mut tile);
        }
        (tile.used_rows != 0).then_some(tile)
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
    pub fn blend(&self, tile: &Tile, surface: &mut impl Surface) {
        let fetch = self.fetch(tile);
        for row in set_bits(tile.used_rows) {
            let (x, y) = (usize::from(tile.left), usize::from(tile.top) + row);
            let (run, inside) = self.run(fetch, x as i32, y as i32);
            surface.blend(self.simd, [x, y], run.only(self.simd, tile.rows[row] & inside), self.info.blend());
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
            Colors::Few(texels, palette) => {
                let (indices, inside) = self.indices(texels, fetch, x, y);
                (palette.look_up(indices), inside)
            }
            Colors::Many(texels, palettes, first) => {
                let (indices, inside) = self.indices(texels, fetch, x, y);
                let mut colors = [[0; 4]; TILE];
                for (color, index) in colors.iter_mut().zip(indices.to_array()) {
                    *color = palettes.color(first, index);
                }
                (Run::load(self.simd, &colors).shade(self.info), inside)
            }
            Colors::Direct { pixels, is_backdrop } => {
                let (run, inside) = self.direct_run(pixels, fetch, x, y);
                (if is_backdrop { run.as_xrgb(self.simd) } else { run }.shade(self.info), inside)
            }
        }
    }

    #[inline(always)]
    fn direct_run(&self, pixels: &[Rgba], fetch: Fetch<S>, x: i32, y: i32) -> (Run<S>, u16) {
        // These have no padding, so the runs at their very ends are gathered.
        if let Fetch::Shuffle { first_column, pattern } = fetch
            && let Some(rest) = pixels.get(self.row_start(first_column, y) as usize..)
            && let Some(texels) = rest.first_chunk()
        {
            return (Run::load(self.simd, texels).look_up(pattern), u16::MAX);
        }
        let ((offsets, inside), mut texels) = (self.offsets(x, y), [[0; 4]; TILE]);
        for (texel, offset) in texels.iter_mut().zip(offsets) {
            *texel = pixels[offset as usize];
        }
        (Run::load(self.simd, &texels), inside)
    }

    /// Where a column of the texel row that screen row `y` shows is in the source.
    #[inline(always)]
    fn row_start(&self, column: i32, y: i32) -> i32 {
        (self.down.at(0, y) >> self.down.shift) * self.stride as i32 + column
    }

    #[inline(always)]
    fn indices(&self, padded: &[u8], fetch: Fetch<S>, x: i32, y: i32) -> (u8x16<S>, u16) {
        match fetch {
            Fetch::Shuffle { first_column, pattern } => {
                let start = (PADDING as i32 + self.row_start(first_column, y)) as usize;
                let texels = u8x16::from_slice(self.simd, &padded[start..start + TILE]);
                // The bounds of a sprite that is square on are exact, and the tile is already cut to them.
                (texels.swizzle_dyn(pattern), u16::MAX)
            }
            Fetch::Gather => {
                let (offsets, inside) = self.offsets(x, y);
                let (texels, mut indices) = (&padded[PADDING..], [0; TILE]);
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
        if let Some((raster, offset)) = self.triangle {
            return triangle::offsets(self.simd, raster, self.warp, [x + offset[0], y + offset[1]], self.stride);
        }
        let (across, down, on_plane) = if let Some(window) = self.warp {
            let ([columns, rows], on_plane) = plane_pixels(self.simd, window, x, y);
            let across = columns * self.across.per_x + rows * self.across.per_y + self.across.origin;
            let down = columns * self.down.per_x + rows * self.down.per_y + self.down.origin;
            (across, down, Some(on_plane))
        } else {
            (self.values(self.across, x, y), self.values(self.down, x, y), None)
        };
        let (across, down) = (across.cast_unsigned(), down.cast_unsigned());
        let mut inside = across.simd_lt(self.across.end) & down.simd_lt(self.down.end);
        if let Some(on_plane) = on_plane {
            inside &= on_plane;
        }
        let offsets = (down >> self.down.shift) * self.stride + (across >> self.across.shift);
        (inside.select(offsets, u32x16::splat(self.simd, 0)).to_array(), inside.to_bitmask() as u16)
    }

    #[inline(always)]
    fn values(&self, axis: Axis, x: i32, y: i32) -> i32x16<S> {
        lanes(self.simd) * axis.per_x + axis.at(x, y)
    }
}

/// The columns and rows of a window's plane that the 16 pixels from `x`, `y` on show, and which are on the plane.
#[inline(always)]
pub(super) fn plane_pixels<S: Simd>(simd: S, window: &Window, x: i32, y: i32) -> ([i32x16<S>; 2], mask32x16<S>) {
    let (start, step) = (window.mapping.at(x, y), window.mapping.per_x);
    let columns = (lanes(simd) * step[0] + start[0]) >> FRACTION;
    let rows = (lanes(simd) * step[1] + start[1]) >> FRACTION;
    let [width, height] = window.size.map(i32::cast_unsigned);
    ([columns, rows], columns.cast_unsigned().simd_lt(width) & rows.cast_unsigned().simd_lt(height))
}

#[inline(always)]
fn set_bits(mut bits: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize % TILE);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
