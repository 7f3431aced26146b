//! The textures that the shader reads, and uploading only what changed in them.

use std::ops::Range;

use bytemuck::Pod;
use everett_video::atlas::{
    ATLAS_PITCH, ATLAS_SIZE, BACKDROP_ROW, BUILT_IN_PALETTE, Batch, CANVAS_TEXTURE_SIZE, CELL_SIZE, CELLS_ACROSS,
    COLOR_TEXTURE_WIDTH, PlacedCanvas,
};
use everett_video::{HEIGHT, Palettes, Picture, Rgba, WIDTH};
use glow::{HasContext, PixelUnpackData};

use crate::GlError;

/// The shader's samplers, by texture unit.
pub(crate) const SAMPLERS: [&str; 4] = ["atlas", "cell_table", "colors", "canvases"];

/// A texel of a texture. ES 3.0 allows each internal format just this one format and type.
trait Texel: Pod + PartialEq {
    const INTERNAL_FORMAT: u32;
    const FORMAT: u32;
    const TYPE: u32;
}

impl Texel for u8 {
    const INTERNAL_FORMAT: u32 = glow::R8UI;
    const FORMAT: u32 = glow::RED_INTEGER;
    const TYPE: u32 = glow::UNSIGNED_BYTE;
}

impl Texel for u16 {
    const INTERNAL_FORMAT: u32 = glow::R16UI;
    const FORMAT: u32 = glow::RED_INTEGER;
    const TYPE: u32 = glow::UNSIGNED_SHORT;
}

impl Texel for Rgba {
    const INTERNAL_FORMAT: u32 = glow::RGBA8;
    const FORMAT: u32 = glow::RGBA;
    const TYPE: u32 = glow::UNSIGNED_BYTE;
}

/// Every method needs the textures' context to be current with its unpack state reset, and all but `new`, `bind` and
/// `destroy` need the textures bound. Those that upload return how many bytes they sent.
pub(crate) struct Textures {
    atlas: Texture,
    cell_table: Mirrored<u16>,
    colors: Mirrored<Rgba>,
    /// It starts as one row, and grows with the canvases.
    canvases: Mirrored<Rgba>,
}

#[allow(unsafe_op_in_unsafe_fn, reason = "these only pass their one contract on")]
impl Textures {
    pub unsafe fn new(gl: &glow::Context) -> Result<Self, GlError> {
        let atlas = Texture::new(gl, 0, ATLAS_PITCH, &vec![0u8; ATLAS_PITCH * ATLAS_SIZE])?;
        let cell_table = Mirrored::new(gl, 1, CELLS_ACROSS, CELLS_ACROSS)?;
        let mut colors = Mirrored::new(gl, 2, COLOR_TEXTURE_WIDTH, BACKDROP_ROW + HEIGHT)?;
        colors.update(gl, BACKDROP_ROW - 1, [BUILT_IN_PALETTE]);
        Ok(Self { atlas, cell_table, colors, canvases: Mirrored::new(gl, 3, CANVAS_TEXTURE_SIZE, 1)? })
    }

    pub unsafe fn bind(&self, gl: &glow::Context) {
        for texture in [&self.atlas, &self.cell_table.texture, &self.colors.texture, &self.canvases.texture] {
            gl.active_texture(glow::TEXTURE0 + texture.unit);
            gl.bind_texture(glow::TEXTURE_2D, Some(texture.name));
            // A sampler object would override our filters, and a filtered integer texture reads as nothing.
            gl.bind_sampler(texture.unit, None);
        }
    }

    pub unsafe fn update_palettes(&mut self, gl: &glow::Context, palettes: &Palettes) -> usize {
        self.colors.update(gl, 0, palettes.colors.chunks(COLOR_TEXTURE_WIDTH))
    }

    pub unsafe fn update_backdrop(&mut self, gl: &glow::Context, picture: &Picture) -> usize {
        let rows = picture.xrgb().as_chunks::<WIDTH>().0.iter();
        self.colors.update(gl, BACKDROP_ROW, rows.map(|row| row.map(|pixel| (pixel << 8 | 255).to_be_bytes())))
    }

    pub unsafe fn update_canvases(&mut self, gl: &glow::Context, canvases: &[PlacedCanvas]) -> usize {
        let ends = canvases.iter().map(|canvas| canvas.row + canvas.pixels.len().div_ceil(CANVAS_TEXTURE_SIZE));
        let grown = self.canvases.grow(gl, ends.max().unwrap_or(0).next_power_of_two());
        let update =
            |canvas: &PlacedCanvas| self.canvases.update(gl, canvas.row, canvas.pixels.chunks(CANVAS_TEXTURE_SIZE));
        grown + canvases.iter().map(update).sum::<usize>()
    }

    pub unsafe fn update_art(&mut self, gl: &glow::Context, batch: &Batch) -> usize {
        let mut sent = self.cell_table.update(gl, 0, batch.cell_table.chunks(CELLS_ACROSS));
        let mut top = 0;
        for alike in batch.changed_cells.chunk_by(|a, b| a == b) {
            let bottom = top + alike.len() * CELL_SIZE;
            let bytes = alike[0].start * CELL_SIZE / 2..alike[0].end * CELL_SIZE / 2;
            sent += self.atlas.upload(gl, batch.atlas, bytes, top..bottom);
            top = bottom;
        }
        sent
    }

    pub unsafe fn destroy(self, gl: &glow::Context) {
        for texture in [self.atlas, self.cell_table.texture, self.colors.texture, self.canvases.texture] {
            gl.delete_texture(texture.name);
        }
    }
}

struct Texture {
    name: glow::Texture,
    unit: u32,
    width: usize,
}

impl Texture {
    /// Leaves the texture bound to its unit.
    unsafe fn new<T: Texel>(gl: &glow::Context, unit: u32, width: usize, texels: &[T]) -> Result<Self, GlError> {
        // SAFETY: the context is current, and the texture is bound before it is filled.
        unsafe {
            let texture = Self { name: gl.create_texture().map_err(GlError::Driver)?, unit, width };
            gl.active_texture(glow::TEXTURE0 + unit);
            gl.bind_texture(glow::TEXTURE_2D, Some(texture.name));
            texture.replace(gl, texels);
            for filter in [glow::TEXTURE_MIN_FILTER, glow::TEXTURE_MAG_FILTER] {
                gl.tex_parameter_i32(glow::TEXTURE_2D, filter, glow::NEAREST as i32);
            }
            Ok(texture)
        }
    }

    /// Gives it as many rows as `texels` has.
    unsafe fn replace<T: Texel>(&self, gl: &glow::Context, texels: &[T]) {
        let (columns, rows) = (self.width as i32, (texels.len() / self.width) as i32);
        let data = PixelUnpackData::Slice(Some(bytemuck::cast_slice(texels)));
        // SAFETY: the context is current. With the unpack state reset, and rows that are multiples of four bytes, GL
        // reads exactly `texels`.
        unsafe {
            gl.active_texture(glow::TEXTURE0 + self.unit);
            gl.pixel_store_i32(glow::UNPACK_ROW_LENGTH, 0);
            gl.tex_image_2d(glow::TEXTURE_2D, 0, T::INTERNAL_FORMAT as i32, columns, rows, 0, T::FORMAT, T::TYPE, data);
        }
    }

    /// Sends a rectangle of `texels`, which is a copy of the whole texture.
    unsafe fn upload<T: Texel>(&self, gl: &glow::Context, texels: &[T], x: Range<usize>, y: Range<usize>) -> usize {
        if x.is_empty() {
            return 0;
        }
        let read = &texels[y.start * self.width + x.start..(y.end - 1) * self.width + x.end];
        let data = PixelUnpackData::Slice(Some(bytemuck::cast_slice(read)));
        let [left, top, width, height] = [x.start, y.start, x.len(), y.len()].map(|n| n as i32);
        // SAFETY: the context is current, and `read` runs from the first to the last texel that GL reads.
        unsafe {
            gl.active_texture(glow::TEXTURE0 + self.unit);
            gl.pixel_store_i32(glow::UNPACK_ROW_LENGTH, self.width as i32);
            gl.tex_sub_image_2d(glow::TEXTURE_2D, 0, left, top, width, height, T::FORMAT, T::TYPE, data);
        }
        x.len() * y.len() * size_of::<T>()
    }
}

/// A texture with a copy of what the GPU holds. Comparing with it needs no help from whoever changes the data.
struct Mirrored<T> {
    texture: Texture,
    copy: Vec<T>,
}

impl<T: Texel> Mirrored<T> {
    unsafe fn new(gl: &glow::Context, unit: u32, width: usize, height: usize) -> Result<Self, GlError> {
        let copy = vec![T::zeroed(); width * height];
        // SAFETY: our caller's contract is the same.
        Ok(Self { texture: unsafe { Texture::new(gl, unit, width, &copy) }?, copy })
    }

    /// Makes it at least so many rows high.
    unsafe fn grow(&mut self, gl: &glow::Context, height: usize) -> usize {
        if self.copy.len() >= self.texture.width * height {
            return 0;
        }
        self.copy.resize(self.texture.width * height, T::zeroed());
        // SAFETY: our caller's contract is the same.
        unsafe { self.texture.replace(gl, &self.copy) };
        size_of_val(&self.copy[..])
    }

    /// Makes the rows from `top` on start with `rows`. Each run of changed rows is sent as one rectangle.
    unsafe fn update(&mut self, gl: &glow::Context, top: usize, rows: impl IntoIterator<Item: AsRef<[T]>>) -> usize {
        let mut changes: Vec<(Range<usize>, Range<usize>)> = Vec::new();
        for (y, new) in (top..).zip(rows) {
            let Some(x) = overwrite(&mut self.copy[y * self.texture.width..], new.as_ref()) else { continue };
            match changes.last_mut() {
                Some((columns, rows)) if rows.end == y => {
                    (*columns, rows.end) = (columns.start.min(x.start)..columns.end.max(x.end), y + 1);
                }
                _ => changes.push((x, y..y + 1)),
            }
        }
        // SAFETY: our caller's contract is the same.
        changes.into_iter().map(|(x, y)| unsafe { self.texture.upload(gl, &self.copy, x, y) }).sum()
    }
}

/// Copies `new` over the start of `old`, and returns the part that differed.
fn overwrite<T: Texel>(old: &mut [T], new: &[T]) -> Option<Range<usize>> {
    let old = &mut old[..new.len()];
    if old == new {
        return None;
    }
    let differs = |&i: &usize| old[i] != new[i];
    let changed = (0..new.len()).find(differs)?..(0..new.len()).rfind(differs)? + 1;
    old.copy_from_slice(new);
    Some(changed)
}
