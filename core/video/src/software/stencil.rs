//! The quick way to draw text.
//!
//! A glyph is a few pixels of one colour, so a brush would spend far longer on preparing than on painting. Instead, the
//! bits of neighbouring glyphs are gathered into a band of 16 rows, which is then painted once.

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use super::brush::{Format, may_be_opaque};
use super::coverage::Coverage;
use super::run::Run;
use super::tile::TILE;
use crate::color::shade;
use crate::placement::Bounds;
use crate::source::is_built_in;
use crate::{Frame, HEIGHT, PALETTE_COUNT, Picture, SpriteInfo, WIDTH};

/// An image of at most 16x16 whose indices are all 0 or 1, with a bit for each texel. A tile of clear rows comes before
/// and after its own, so that one load puts it at any height in a band.
#[derive(Clone, Debug)]
pub(crate) struct Stencil([u16; 3 * TILE]);

impl Stencil {
    pub fn new(width: usize, indices: &[u8]) -> Option<Box<Stencil>> {
        if width > TILE || indices.len() > width * TILE || indices.iter().any(|&index| index > 1) {
            return None;
        }
        let mut rows = [0; _];
        for (bits, row) in rows[TILE..].iter_mut().zip(indices.chunks(width)) {
            *bits = row.iter().rev().fold(0, |bits, &index| bits << 1 | u16::from(index));
        }
        Some(Box::new(Stencil(rows)))
    }
}

/// A record that is a stencil.
struct Glyph<'a> {
    stencil: &'a Stencil,
    area: Bounds,
    /// The colour of its index 1, before the record's tint and flash.
    ink: [u8; 4],
}

impl<'a> Glyph<'a> {
    /// Those that hang over the left or the top of the screen are left to a brush.
    #[inline(always)]
    fn of(frame: &Frame<'a>, info: &SpriteInfo) -> Option<Self> {
        let image = frame.art.get(info.sprite)?;
        let stencil = image.stencil()?;
        let ink = if is_built_in(info.sprite) {
            [255; 4]
        } else {
            let palette = if usize::from(info.palette) < PALETTE_COUNT { info.palette } else { image.palette() };
            let [paper, ink] = [0, 1].map(|index| frame.palettes.color(palette, index));
            (paper[3] == 0 && ink[3] == 255).then_some(ink)?
        };
        let [width, height] = [image.width() as i32, image.height() as i32];
        let [left, top] = [info.x.wrapping_sub(width / 2), info.y.wrapping_sub(height / 2)];
        let starts_on_screen = (0..WIDTH as i32).contains(&left) && (0..HEIGHT as i32).contains(&top);
        starts_on_screen.then(|| Glyph { stencil, area: Bounds::of_size([width, height]).moved([left, top]), ink })
    }
}

/// Whether two records differ in no more than their positions and their sprites.
#[inline(always)]
fn look_alike(a: &SpriteInfo, b: &SpriteInfo) -> bool {
    let [a, b] = [a, b].map(|info| bytemuck::cast::<_, [u64; 4]>(SpriteInfo { x: 0, y: 0, sprite: 0, ..*info }));
    (1..4).fold(0, |difference, i| difference | (a[i] ^ b[i])) == 0
}

/// The pixels that are waiting to be painted. It is clear between calls.
#[derive(Default)]
pub(super) struct Band {
    /// As in the coverage, with a spare strip past the screen's edge.
    strips: [[u16; TILE]; WIDTH / TILE + 1],
}

impl Band {
    /// Paints glyphs from the end of `sprites` for as long as they are upright, at their own size, of one opaque colour,
    /// and share some 16 rows. Returns how many there were.
    #[inline(never)]
    pub fn paint<S: Simd>(
        &mut self,
        simd: S,
        frame: &Frame,
        sprites: &[SpriteInfo],
        coverage: &mut Coverage,
        picture: &mut Picture,
    ) -> usize {
        let is_plain =
            |info: &&SpriteInfo| (info.scale_x, info.scale_y, info.angle) == (1.0, 1.0, 0) && may_be_opaque(info);
        let Some(model) = sprites.last().filter(is_plain) else { return 0 };
        let Some(first) = Glyph::of(frame, model) else { return 0 };
        // The first glyph goes in the middle, which leaves room for others with accents or descenders.
        let top = ((first.area.top + first.area.bottom - TILE as i32) / 2).clamp(0, first.area.top);
        simd.vectorize(
            #[inline(always)]
            || {
                let (mut count, mut strips) = (0, 0u32);
                for info in sprites.iter().rev() {
                    let Some(glyph) = Glyph::of(frame, info).filter(|_| look_alike(info, model)) else { break };
                    if glyph.ink != first.ink || glyph.area.top < top || glyph.area.bottom > top + TILE as i32 {
                        break;
                    }
                    self.add(simd, &glyph, top);
                    (count, strips) = (count + 1, strips | 3 << (glyph.area.left as usize / TILE));
                }
                let color = Run::splat(simd, Format::Screen.pixel(shade(first.ink, model)));
                let (first_strip, last_strip) = (strips.trailing_zeros() as usize, strips.ilog2() as usize);
                for strip in first_strip..=last_strip {
                    let ink = u16x16::load_array(simd, std::mem::take(&mut self.strips[strip]));
                    if strip < WIDTH / TILE
                        && let Some(tile) = coverage.open_among([(strip * TILE) as i32, top], ink)
                    {
                        coverage.close(simd, &tile);
                        tile.paint(picture, |_| color);
                    }
                }
                count
            },
        )
    }

    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, glyph: &Glyph, top: i32) {
        let rows = u16x16::from_slice(simd, &glyph.stencil.0[TILE - (glyph.area.top - top) as usize..][..TILE]);
        let (strip, shift) = (glyph.area.left as usize / TILE, glyph.area.left as u32 % 16);
        for (strip, bits) in [(strip, rows << shift), (strip + 1, (rows >> 1) >> (15 - shift))] {
            (u16x16::load_array(simd, self.strips[strip]) | bits).store_slice(&mut self.strips[strip]);
        }
    }
}
