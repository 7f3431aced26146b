//! A canvas's bytes: a header, and then red, green, blue and straight alpha for each pixel, top row first.

use std::cell::Cell;

use bytemuck::{Pod, Zeroable};

use super::CANVAS;
use crate::{MAX_SPRITE_SIZE, Rgba};

/// Numbers are little-endian.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Header {
    id: [u8; 8],
    size: [[u8; 2]; 2],
    unused: [u8; 2],
    is_shown: u8,
    kind: u8,
}

/// A picture that a cart draws on, borrowed.
#[derive(Clone, Copy)]
pub struct Canvas<'a> {
    /// Tells it from the cart's other canvases, whatever is drawn on it.
    pub id: u64,
    /// The width and the height.
    pub size: [u32; 2],
    /// Top row first.
    pub pixels: &'a [Rgba],
}

impl<'a> Canvas<'a> {
    /// How many bytes a canvas of some size takes.
    pub fn byte_count([width, height]: [u16; 2]) -> usize {
        size_of::<Header>() + usize::from(width) * usize::from(height) * size_of::<Rgba>()
    }

    /// The bytes to keep for a clear canvas.
    pub fn pack(id: u64, size: [u16; 2]) -> Vec<u8> {
        let header =
            Header { id: id.to_le_bytes(), size: size.map(u16::to_le_bytes), kind: CANVAS, ..Header::zeroed() };
        let mut bytes = bytemuck::bytes_of(&header).to_vec();
        bytes.resize(Self::byte_count(size), 0);
        bytes
    }

    /// The canvas in some bytes, unless they are not one.
    #[inline(always)]
    pub fn new(bytes: &'a [u8]) -> Option<Self> {
        let (header, pixels) = bytes.split_at_checked(size_of::<Header>())?;
        let header: &Header = bytemuck::from_bytes(header);
        let (width, height) =
            (u32::from(u16::from_le_bytes(header.size[0])), u32::from(u16::from_le_bytes(header.size[1])));
        let is_sound = header.kind == CANVAS
            && width.max(height) <= MAX_SPRITE_SIZE
            && !pixels.is_empty()
            && pixels.len() == (width * height) as usize * size_of::<Rgba>();
        is_sound.then_some(Self {
            id: u64::from_le_bytes(header.id),
            size: [width, height],
            pixels: pixels.as_chunks().0,
        })
    }

    /// Sets a pixel of the canvas in some words. Returns false, and changes nothing, if they are no canvas, or one that
    /// [is shown](CanvasMut::is_shown), or the pixel is outside.
    #[inline(always)]
    pub fn set_in_words(words: &[Cell<u64>], [x, y]: [i64; 2], color: Rgba) -> bool {
        let Some(([first, second], pairs)) = words.split_first_chunk() else { return false };
        let header: Header = bytemuck::cast([first.get(), second.get()]);
        let shape = Canvas { id: 0, size: header.size.map(|side| u16::from_le_bytes(side).into()), pixels: &[] };
        let offset = shape.offset(x, y).filter(|_| header.kind == CANVAS && header.is_shown == 0);
        let Some((pair, is_first)) = offset.and_then(|offset| Some((pairs.get(offset / 2)?, offset % 2 == 0))) else {
            return false;
        };
        // With a variable shift of the mask, Rust 1.95's code for armv7 cleared the second pixel as it set the first.
        let (old, new) = (pair.get(), u64::from(u32::from_le_bytes(color)));
        pair.set(if is_first { old & !0xFFFF_FFFF | new } else { old & 0xFFFF_FFFF | new << 32 });
        true
    }

    /// Where a pixel is among the pixels, unless it is outside.
    #[inline(always)]
    pub fn offset(&self, x: i64, y: i64) -> Option<usize> {
        let (width, height) = (i64::from(self.size[0]), i64::from(self.size[1]));
        ((0..width).contains(&x) && (0..height).contains(&y)).then(|| (y * width + x) as usize)
    }
}

/// What can change in a [`Canvas`].
pub struct CanvasMut<'a> {
    /// For the console's own use: not 0 if a finished frame may show these pixels.
    pub is_shown: &'a mut u8,
    /// Top row first.
    pub pixels: &'a mut [Rgba],
}

impl<'a> CanvasMut<'a> {
    /// The canvas in some bytes, unless they are not one.
    #[inline(always)]
    pub fn new(bytes: &'a mut [u8]) -> Option<Self> {
        Canvas::new(bytes)?;
        let (header, pixels) = bytes.split_at_mut(size_of::<Header>());
        let header: &mut Header = bytemuck::from_bytes_mut(header);
        Some(Self { is_shown: &mut header.is_shown, pixels: pixels.as_chunks_mut().0 })
    }
}
