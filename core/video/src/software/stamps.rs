//! The quick way to draw crowds and maps.
//!
//! A small sprite takes longer to prepare than to paint, and most look just like many others in the frame. So the
//! pixels of each look are kept, and the next record that differs only in its position is a masked copy.

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use super::brush::Brush;
use super::tile::{Colors, TILE, Tile};
use crate::SpriteInfo;
use crate::placement::{Bounds, SCREEN, nearest_square_on_size};
use crate::stage::{Draw, Window};
use crate::view::Mapping;

const SLOT_BITS: u32 = 8;
const SLOTS: usize = 1 << SLOT_BITS;

/// All of a record but its position.
type Look = [u64; 3];

/// An opaque sprite of at most 16x16. One that is all zeros is right too: that look draws nothing.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Stamp {
    /// As the rows of a tile.
    pixels: [u16; TILE],
    look: Look,
    size: [u32; 2],
}

/// The stamps of one frame. Each look has one slot, and the latest to be made takes it.
pub(super) struct Stamps {
    stamps: Box<[Stamp; SLOTS]>,
    colors: Box<[Colors; SLOTS]>,
}

/// A stamp where a record puts it.
pub(super) struct Placed<'a, S: Simd> {
    pub corner: [i32; 2],
    pub pixels: u16x16<S>,
    pub colors: &'a Colors,
}

impl Stamps {
    pub fn new() -> Self {
        Self { stamps: bytemuck::zeroed_box(), colors: bytemuck::zeroed_box() }
    }

    /// Palettes and art may change between frames.
    pub fn clear(&mut self) {
        bytemuck::fill_zeroes(&mut self.stamps[..]);
    }

    /// The stamp of a record, if there is one and the window does not cut or warp it.
    #[inline(always)]
    pub fn find<S: Simd>(&self, simd: S, info: &SpriteInfo, window: Option<&Window>) -> Option<Placed<'_, S>> {
        let (look, slot) = look_and_slot(info);
        let stamp = &self.stamps[slot];
        if (0..3).fold(0, |difference, i| difference | (stamp.look[i] ^ look[i])) != 0 {
            return None;
        }
        let corner = [info.x.wrapping_sub_unsigned(stamp.size[0] / 2), info.y.wrapping_sub_unsigned(stamp.size[1] / 2)];
        let shows_all = |window: &Window| {
            let bounds = Bounds::of_size(stamp.size.map(u32::cast_signed)).moved(corner);
            window.mapping == Mapping::IDENTITY && bounds.within(Bounds::of_size(SCREEN)) == Some(window.screen)
        };
        let is_near = (0..2).all(|i| (-(TILE as i32)..SCREEN[i]).contains(&corner[i]));
        if !is_near || !window.is_none_or(shows_all) {
            return None;
        }
        Some(Placed { corner, pixels: u16x16::load_array(simd, stamp.pixels), colors: &self.colors[slot] })
    }

    /// Keeps what an opaque brush paints, if it is all in one tile and would be the same anywhere.
    #[inline(always)]
    pub fn make<S: Simd>(&mut self, simd: S, draw: &Draw, brush: &Brush<S>) -> Option<Placed<'_, S>> {
        let Draw { info, window, outline, triangle } = draw;
        let (size, bounds) = (nearest_square_on_size(outline.pixels, info.angle), draw.screen_bounds());
        let suits = triangle.is_none()
            && size[0].max(size[1]) <= TILE as u32
            && outline.is_square_on()
            && window.is_none_or(|window| window.mapping == Mapping::IDENTITY)
            && [bounds.right - bounds.left, bounds.bottom - bounds.top] == size.map(u32::cast_signed)
            // At other scales, the rounding of a texel's edge depends on whether the centre is on the screen.
            && (0..2).all(|i| outline.pixels[i].is_multiple_of(outline.texels[i]));
        if !suits {
            return None;
        }
        let ((look, slot), mut tile) = (look_and_slot(info), Tile::whole(simd, bounds));
        brush.color(&mut tile, &mut self.colors[slot]);
        self.stamps[slot] = Stamp { pixels: tile.rows, look, size };
        Some(Placed { corner: tile.corner(), pixels: u16x16::load_array(simd, tile.rows), colors: &self.colors[slot] })
    }
}

#[inline(always)]
fn look_and_slot(info: &SpriteInfo) -> (Look, usize) {
    const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
    let [_, scales, sprite, colors]: [u64; 4] = bytemuck::cast(*info);
    // A float's changing bits are high, and multiplying only carries bits upward.
    let hash = (scales.rotate_right(20) ^ sprite ^ colors.rotate_left(16)).wrapping_mul(GOLDEN_RATIO);
    ([scales, sprite, colors], (hash >> (64 - SLOT_BITS)) as usize)
}
