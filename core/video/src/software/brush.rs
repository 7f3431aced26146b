//! A sprite prepared for drawing: its texel mapping and tinted palette, computed once and reused for each tile.
//!
//! A tile is coloured in passes: where its texels are, what they are, and then their colours. Each pass is a short loop
//! that keeps to vectors or to scalars, which is several times quicker than taking each row through them all.

use bytemuck::Zeroable;
use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x64, u16x16};

use super::run::{ALPHA, Run, multiply, premultiply, saturating_add, swap_red_and_blue, with_alpha};
use super::sampler::{Indices, Sampler};
use super::tile::{Colors, TILE, Tile, low_bits, set_bits};
use super::triangle;
use crate::color::{self, shade};
use crate::palettes::BUILT_IN_PALETTE;
use crate::source::Pixels;
use crate::stage::Draw;
use crate::triangle::Raster;
use crate::{Blend, Frame, MAX_SPRITE_SIZE, PALETTE_COUNT, PALETTE_SIZE, Palettes, Rgba, SpriteInfo};

/// The kind of pixels that a brush gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    /// Blue first, and premultiplied.
    Screen,
    /// Red first, with straight alpha.
    Canvas,
}

pub(super) struct Brush<'a, S: Simd> {
    /// Every texel either hides what is behind it or is clear.
    pub is_opaque: bool,
    simd: S,
    /// The triangle that tiles are cut to, and what to add to a pixel of the screen for it.
    triangle: Option<(&'a Raster, [i32; 2])>,
    ink: Ink<'a, S>,
}

enum Ink<'a, S: Simd> {
    /// An upright rectangle or a flat triangle needs no texels.
    Solid(u32),
    Texels(Sampler<'a>, Texels<'a, S>),
}

/// Each slice starts at the sprite's first texel, or for indices at the padding before it.
enum Texels<'a, S: Simd> {
    /// An image of at most 16 colours, and each byte of its palette, already shaded.
    Few(&'a [u8], [u8x16<S>; 4]),
    Many(&'a [u8], &'a Palettes, u16, Shading),
    /// A canvas or the backdrop.
    Direct(&'a [Rgba], Shading),
}

/// What turns a source's colours into a brush's.
#[derive(Clone, Copy)]
struct Shading {
    /// The backdrop's pixels have no alpha of their own.
    added_alpha: u32,
    swaps_red_and_blue: bool,
    /// The record's tint and alpha, and its flash, unless they change nothing.
    tint_and_flash: Option<[u32; 2]>,
    premultiplies: bool,
}

impl<'a, S: Simd> Brush<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, frame: &Frame<'a>, draw: &Draw<'a>, format: Format) -> Option<Self> {
        let offset = draw.window.map_or(Some([0; 2]), |window| window.mapping.offset());
        let is_solid = draw.triangle.map_or(draw.info.sprite == SpriteInfo::SOLID, |it| it.texture.is_none());
        // The texel mapping of a huge sprite may stray from its bounds on a large canvas.
        let fills_bounds = draw.outline.is_square_on() && draw.outline.pixels.iter().all(|&it| it <= MAX_SPRITE_SIZE);
        let (is_opaque, triangle) = (may_be_opaque(draw.info), draw.triangle.zip(offset));
        if is_solid && fills_bounds && offset.is_some() {
            return Some(Self { is_opaque, simd, triangle, ink: Ink::Solid(solid_color(draw.info, format)) });
        }
        // A brush is slow to move just after it is written, so this makes it where the caller keeps it.
        simd.vectorize(
            #[inline(always)]
            || {
                let (ink, has_only_opaque_texels) = Self::texels(simd, frame, draw, format)?;
                Some(Self { is_opaque: is_opaque && has_only_opaque_texels, simd, triangle, ink })
            },
        )
    }

    /// The ink of an image or a canvas, and whether its texels are all opaque or clear.
    #[inline(always)]
    fn texels(simd: S, frame: &Frame<'a>, draw: &Draw<'a>, format: Format) -> Option<(Ink<'a, S>, bool)> {
        let (source, palettes) = (draw.source(frame)?, frame.palettes.colors.as_chunks().0);
        let (sampler, shading) = (Sampler::new(draw, source.stride())?, Shading::new(draw.info, format));
        let (texels, is_opaque) = match source.pixels {
            Pixels::Indexed(image) if image.has_two_planes() && usize::from(image.palette) < PALETTE_COUNT => {
                let mut translucent = 0;
                for step in 0..=usize::from(image.highest_index) / PALETTE_SIZE {
                    let palette = &palettes[(usize::from(image.palette) + step) % PALETTE_COUNT];
                    translucent |= translucent_lanes(load(simd, palette));
                }
                let shading = shading.knowing_opaque(translucent == 0, draw.info);
                (
                    Texels::Many(&image.padded[source.start()..], frame.palettes, image.palette, shading),
                    translucent == 0,
                )
            }
            Pixels::Indexed(image) => {
                let palette = load(simd, palettes.get(usize::from(image.palette)).unwrap_or(&BUILT_IN_PALETTE));
                let is_opaque = translucent_lanes(palette).trailing_zeros() > image.highest_index.into();
                let shaded: u8x64<S> = shading.knowing_opaque(is_opaque, draw.info).apply(palette).bitcast();
                let planes = u8x16::load_four_interleaved(simd, shaded.as_slice());
                (Texels::Few(&image.padded[source.start()..], planes), is_opaque)
            }
            Pixels::Backdrop(picture) => {
                let shading = Shading { added_alpha: ALPHA, swaps_red_and_blue: format != Format::Screen, ..shading };
                (Texels::Direct(bytemuck::cast_slice(picture.xrgb()), shading.knowing_opaque(true, draw.info)), true)
            }
            Pixels::Canvas(canvas) => (Texels::Direct(&canvas.pixels[source.start()..], shading), false),
        };
        Some((Ink::Texels(sampler, texels), is_opaque))
    }

    /// The colour of every pixel, if they are all the same.
    #[inline(always)]
    pub fn solid_color(&self) -> Option<u32> {
        if let Ink::Solid(color) = self.ink { Some(color) } else { None }
    }

    /// Cuts a tile to the sprite's triangle, and says whether the sprite may reach what is left.
    #[inline(always)]
    pub fn cut(&self, tile: &mut Tile) -> bool {
        if let Ink::Texels(sampler, _) = &self.ink
            && !sampler.reaches(tile)
        {
            return false;
        }
        if let Some((raster, offset)) = self.triangle {
            triangle::cut_tile(self.simd, raster, offset, tile);
        }
        tile.used_rows != 0
    }

    /// Finds the colours of a tile that has been [cut](Self::cut), and takes out of it the pixels that are clear.
    ///
    /// This is most of the renderer's code, so it is compiled once for each instruction set and not into each caller.
    #[inline(never)]
    pub fn color(&self, tile: &mut Tile, colors: &mut Colors) {
        let simd = self.simd;
        simd.vectorize(
            #[inline(always)]
            || {
                let (sampler, texels) = match &self.ink {
                    Ink::Solid(color) => {
                        return set_bits(tile.used_rows).for_each(|row| colors.0[row] = [*color; TILE]);
                    }
                    Ink::Texels(sampler, texels) => (sampler, texels),
                };
                // Until there are colours, their room holds the offsets of the texels.
                let (mut indices, offsets, mut clear) = (Indices::zeroed(), &mut colors.0, [0; TILE]);
                if let Texels::Few(padded, _) | Texels::Many(padded, ..) = texels {
                    sampler.fetch_indices(simd, padded, tile, offsets, &mut indices);
                }
                match texels {
                    Texels::Few(_, palette) => clear = look_up(simd, palette, &indices, tile, colors),
                    Texels::Many(_, palettes, first, _) => look_up_each(palettes, *first, &indices, tile, colors),
                    Texels::Direct(pixels, _) => sampler.fetch_pixels(simd, pixels, tile, colors),
                }
                if let Texels::Many(.., shading) | Texels::Direct(_, shading) = texels {
                    for row in set_bits(tile.used_rows) {
                        let run = shading.apply(colors.row(simd, row));
                        run.store_array(&mut colors.0[row]);
                        clear[row] = with_alpha(run, 0);
                    }
                }
                tile.keep(!u16x16::load_array(simd, clear));
            },
        );
    }
}

/// Whether a record hides what is behind it, if its texels do.
#[inline(always)]
pub(super) fn may_be_opaque(info: &SpriteInfo) -> bool {
    info.alpha == 255 && info.blend() == Blend::Normal
}

impl Format {
    /// A colour as a pixel, with no premultiplying.
    #[inline(always)]
    pub fn pixel(self, [red, green, blue, alpha]: Rgba) -> u32 {
        u32::from_le_bytes(if self == Self::Screen { [blue, green, red, alpha] } else { [red, green, blue, alpha] })
    }
}

#[inline(always)]
fn solid_color(info: &SpriteInfo, format: Format) -> u32 {
    let mut color = shade([255; 4], info);
    if format == Format::Screen && info.alpha != 255 {
        color[..3].iter_mut().for_each(|channel| *channel = color::multiply(*channel, info.alpha));
    }
    format.pixel(color)
}

impl Shading {
    /// For a source that has red first.
    #[inline(always)]
    fn new(info: &SpriteInfo, format: Format) -> Self {
        let pixel = |[red, green, blue]: [u8; 3], alpha| format.pixel([red, green, blue, alpha]);
        let tint_and_flash = Some([pixel(info.tint, info.alpha), pixel(info.flash, 0)]).filter(|&it| it != [!0, 0]);
        let is_for_screen = format == Format::Screen;
        Self { added_alpha: 0, swaps_red_and_blue: is_for_screen, tint_and_flash, premultiplies: is_for_screen }
    }

    /// Opaque colours are premultiplied as they are, and clear ones are never drawn.
    #[inline(always)]
    fn knowing_opaque(self, has_only_opaque_texels: bool, info: &SpriteInfo) -> Self {
        Self { premultiplies: self.premultiplies && !(has_only_opaque_texels && info.alpha == 255), ..self }
    }

    #[inline(always)]
    fn apply<S: Simd>(&self, mut run: Run<S>) -> Run<S> {
        run |= self.added_alpha;
        if self.swaps_red_and_blue {
            run = swap_red_and_blue(run);
        }
        if let Some([tint, flash]) = self.tint_and_flash {
            run = saturating_add(multiply(run, Run::splat(run.simd, tint)), Run::splat(run.simd, flash));
        }
        if self.premultiplies { premultiply(run) } else { run }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, palette: &[Rgba; PALETTE_SIZE]) -> Run<S> {
    u8x64::from_slice(simd, palette.as_flattened()).bitcast()
}

/// A bit for each colour that is neither clear nor opaque.
#[inline(always)]
fn translucent_lanes<S: Simd>(run: Run<S>) -> u16 {
    !(with_alpha(run, 0) | with_alpha(run, 255))
}

/// Looks up a palette of 16 with byte shuffles, for as many rows at once as the CPU's vectors hold. Returns a bit
/// for each pixel that is clear.
#[inline(always)]
fn look_up<S: Simd>(
    simd: S,
    palette: &[u8x16<S>; 4],
    indices: &Indices,
    tile: &Tile,
    colors: &mut Colors,
) -> [u16; TILE] {
    let (length, rows, mut clear) = (S::u8s::LEN, S::u8s::LEN / TILE, [0; TILE]);
    for top in (0..TILE).step_by(rows) {
        if tile.used_rows >> top & low_bits(rows as i32) == 0 {
            continue;
        }
        let indices = S::u8s::from_slice(simd, indices.0[top..top + rows].as_flattened());
        let mut planes = [indices; 4];
        for (plane, bytes) in planes.iter_mut().zip(palette) {
            *plane = S::u8s::block_splat(*bytes).swizzle_dyn_within_blocks(indices);
        }
        let bits: [u16; 4] = bytemuck::cast(planes[3].simd_eq(0).to_bitmask());
        clear[top..top + rows].copy_from_slice(&bits[..rows]);
        let (even, odd) = (planes[0].interleave(planes[2]), planes[1].interleave(planes[3]));
        let (first, second) = (even.0.interleave(odd.0), even.1.interleave(odd.1));
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut colors.0[top..top + rows]);
        for (place, pixels) in [first.0, first.1, second.0, second.1].into_iter().enumerate() {
            pixels.store_slice(&mut bytes[place * length..][..length]);
        }
    }
    clear
}

#[inline(never)]
fn look_up_each(palettes: &Palettes, first: u16, indices: &Indices, tile: &Tile, colors: &mut Colors) {
    for row in set_bits(tile.used_rows) {
        for (color, &index) in colors.0[row].iter_mut().zip(&indices.0[row]) {
            *color = u32::from_le_bytes(palettes.color(first, index));
        }
    }
}
