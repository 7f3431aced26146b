//! Flattens Aseprite files.
//!
//! `asefile` decodes and blends the cels. It is given one frame at a time, as a small file that holds only the cels
//! wanted, in the order wanted and already checked. That bounds its memory, and adds what it lacks: chosen layers,
//! z-indices, palettes that change, and a way past colour profiles and other chunks that it refuses.

mod document;

use std::collections::BTreeSet;
use std::io::{self, Read};

use anyhow::{Context, Result, bail, ensure};
use asefile::AsepriteFile;
use everett_cart::{Animation, Color};
use flate2::bufread::ZlibDecoder;

use super::bitmap::{Bitmap, MAX_COLORS};
use crate::limits::MAX_CEL_PIXELS;
pub use document::Document;
use document::{
    CEL_CHUNK, Cel, FILE_MAGIC, FRAME_MAGIC, Fields, HEADER_BYTES, LAYER_CHUNK, Layer, PALETTE_CHUNK, TILESET_CHUNK,
    TimelineFrame,
};

const VISIBLE: u16 = 1;
const REFERENCE: u16 = 64;

const COMPRESSED_CEL: u16 = 2;
const TILEMAP_CEL: u16 = 3;

/// Which layers to flatten.
#[derive(Clone, Copy)]
pub enum Layers<'a> {
    /// The visible ones, but for these.
    Without(&'a [usize]),
    /// This one even if it is hidden, or the visible ones in this group.
    Only(usize),
}

type Stack<'a> = Vec<(&'a Layer, Cel<'a>)>;

pub fn flatten(document: &Document, layers: Layers) -> Result<Bitmap> {
    let is_drawn = drawn_layers(document, layers)?;
    let stacks: Vec<Stack> = document.frames.iter().map(|frame| stack(document, frame, &is_drawn)).collect();
    let mut cel_pixels = 0usize;
    for &(layer, cel) in stacks.iter().flatten() {
        cel_pixels = cel_pixels.saturating_add(pixel_count(document, layer, cel)?);
        ensure!(cel_pixels <= MAX_CEL_PIXELS, "its cels have more than {MAX_CEL_PIXELS} pixels");
    }

    let is_indexed = document.depth == 8;
    // Drawn in this palette, a pixel's red is its index.
    let numbering: Vec<Color> = (0..=u8::MAX).map(|index| [index, 0, 0, u8::MAX]).collect();
    let (mut pixels, mut indices) = (Vec::new(), Vec::new());
    for (number, (frame, stack)) in (1..).zip(document.frames.iter().zip(&stacks)) {
        for &(layer, cel) in stack {
            check_cel(document, layer, cel).with_context(|| format!("frame {number}, layer {:?}", layer.name))?;
        }
        let draw = |palette| draw(document, stack, palette).with_context(|| format!("frame {number}"));
        pixels.extend(draw(&frame.palette)?.as_chunks::<4>().0);
        if is_indexed {
            let index = |&[red, _, _, alpha]: &Color| if alpha == 0 { document.clear_index } else { red };
            indices.extend(draw(&numbering)?.as_chunks().0.iter().map(index));
        }
    }

    let (width, height) = (document.width, document.height);
    let picture = if is_indexed {
        Bitmap::from_pixels_and_indices(width, height, &pixels, indices, document.frames[0].palette.to_vec())?
    } else {
        Bitmap::from_pixels(width, height, &pixels)
    };
    let durations_ms = document.frames.iter().map(|frame| frame.duration_ms.into()).collect();
    Ok(Bitmap { animation: Some(Animation { durations_ms, tags: document.tags.clone() }), ..picture })
}

fn drawn_layers(document: &Document, layers: Layers) -> Result<Vec<bool>> {
    let mut is_drawn: Vec<bool> = Vec::new();
    for (index, layer) in document.layers.iter().enumerate() {
        let is_visible = layer.flags & (VISIBLE | REFERENCE) == VISIBLE;
        let is_in_drawn_group = layer.group.map(|group| is_drawn[group]);
        is_drawn.push(match layers {
            Layers::Without(hidden) => is_visible && is_in_drawn_group != Some(false) && !hidden.contains(&index),
            Layers::Only(chosen) => index == chosen || is_visible && is_in_drawn_group == Some(true),
        });
        if is_drawn[index] && layer.is_group && (layer.opacity, layer.blend_mode) != (u8::MAX, 0) {
            bail!("the group {:?} has its own opacity or blend mode: give them to its layers instead", layer.name);
        }
    }
    Ok(is_drawn)
}

/// A frame's cels from back to front.
fn stack<'a>(document: &'a Document, frame: &TimelineFrame<'a>, is_drawn: &[bool]) -> Stack<'a> {
    let mut cels: Vec<_> = frame.cels.iter().filter(|&(&layer, _)| is_drawn[layer]).collect();
    cels.sort_by_key(|&(&layer, cel)| (layer as i64 + i64::from(cel.z_index), cel.z_index));
    cels.into_iter().map(|(&layer, &cel)| (&document.layers[layer], cel)).collect()
}

struct Tileset<'a> {
    tiles: usize,
    tile_pixels: usize,
    compressed: &'a [u8],
}

fn tileset<'a>(document: &Document<'a>, layer: &Layer) -> Result<Tileset<'a>> {
    let chunk = layer.tileset.and_then(|id| document.tilesets.get(&id));
    let mut chunk = Fields(chunk.with_context(|| format!("the layer {:?} has no tileset", layer.name))?);
    let (flags, tiles) = (chunk.skip(4)?.dword()?, chunk.dword()? as usize);
    ensure!(flags & 3 == 2, "the tileset of the layer {:?} is in another file", layer.name);
    let tile_pixels = usize::from(chunk.word()?) * usize::from(chunk.word()?);
    ensure!(tile_pixels > 0, "the tileset of the layer {:?} is damaged", layer.name);
    chunk.skip(16)?.text()?;
    Ok(Tileset { tiles, tile_pixels, compressed: chunk.skip(4)?.0 })
}

/// The pixels that drawing a cel goes through.
fn pixel_count(document: &Document, layer: &Layer, cel: Cel) -> Result<usize> {
    let mut contents = Fields(cel.contents);
    let cells = usize::from(contents.word()?) * usize::from(contents.word()?);
    if cel.kind != TILEMAP_CEL {
        return Ok(cells);
    }
    let Tileset { tiles, tile_pixels, .. } = tileset(document, layer)?;
    Ok((cells + tiles).saturating_mul(tile_pixels))
}

/// `asefile` trusts compressed data to have the size stated, and a tilemap to name only tiles that exist.
fn check_cel(document: &Document, layer: &Layer, cel: Cel) -> Result<()> {
    let pixel_bytes = usize::from(document.depth / 8);
    let mut contents = Fields(cel.contents);
    let cells = usize::from(contents.word()?) * usize::from(contents.word()?);
    match cel.kind {
        COMPRESSED_CEL => inflate(contents.0, cells * pixel_bytes, &mut io::sink()),
        TILEMAP_CEL => {
            let tileset = tileset(document, layer)?;
            inflate(tileset.compressed, tileset.tiles * tileset.tile_pixels * pixel_bytes, &mut io::sink())?;
            let id_mask = contents.skip(2)?.dword()?;
            let mut tiles = Vec::new();
            inflate(contents.skip(22)?.0, cells * 4, &mut tiles)?;
            for tile in tiles.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)) {
                ensure!(tile & !id_mask == 0, "it has flipped tiles: convert the tilemap to an ordinary layer");
                ensure!((tile as usize) < tileset.tiles, "it shows a tile that its tileset lacks");
            }
            Ok(())
        }
        _ => Ok(()),
    }
}

fn inflate(compressed: &[u8], length: usize, out: &mut impl io::Write) -> Result<()> {
    let copied = io::copy(&mut ZlibDecoder::new(compressed).take(length as u64 + 1), out);
    ensure!(copied.is_ok_and(|copied| copied == length as u64), "its pixels are damaged");
    Ok(())
}

/// The RGBA bytes of these cels, each on a layer of its own.
fn draw(document: &Document, stack: &Stack, palette: &[Color]) -> Result<Vec<u8>> {
    let words = |words: &[u16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<u8>>();
    let mut chunks = Vec::new();
    if document.depth == 8 {
        // A pixel past the end of the palette is clear, as in Aseprite.
        let mut chunk = words(&[MAX_COLORS as u16, 0, 0, 0, MAX_COLORS as u16 - 1, 0, 0, 0, 0, 0]);
        for index in 0..MAX_COLORS {
            chunk.extend([0, 0].into_iter().chain(palette.get(index).copied().unwrap_or_default()));
        }
        chunks.push((PALETTE_CHUNK, chunk));
    }
    let tileset_of = |layer: &Layer, cel: Cel| layer.tileset.filter(|_| cel.kind == TILEMAP_CEL);
    let used: BTreeSet<u32> = stack.iter().filter_map(|&(layer, cel)| tileset_of(layer, cel)).collect();
    chunks.extend(used.iter().map(|id| (TILESET_CHUNK, document.tilesets[id].to_vec())));
    for (index, &(layer, cel)) in stack.iter().enumerate() {
        let tileset = tileset_of(layer, cel);
        let kind = if tileset.is_some() { 2 } else { 0 };
        let mut nameless = words(&[layer.flags | VISIBLE, kind, 0, 0, 0, layer.blend_mode, layer.opacity.into(), 0, 0]);
        nameless.extend(tileset.into_iter().flat_map(u32::to_le_bytes));
        chunks.push((LAYER_CHUNK, nameless));
        chunks.push((CEL_CHUNK, [&words(&[index as u16]), cel.placing, &[0; 7], cel.contents].concat()));
    }

    let block = |contents: &[u8]| [&(contents.len() as u32 + 4).to_le_bytes(), contents].concat();
    let mut frame = words(&[FRAME_MAGIC, 0, 0, 0]);
    frame.extend((chunks.len() as u32).to_le_bytes());
    for (kind, contents) in chunks {
        frame.extend(block(&[words(&[kind]), contents].concat()));
    }
    let mut file = words(&[0, 0, FILE_MAGIC, 1, document.width, document.height, document.depth, 0, 0, 0, 0, 0, 0, 0]);
    file.push(document.clear_index);
    file.resize(HEADER_BYTES, 0);
    file.extend(block(&frame));
    Ok(AsepriteFile::read(&file[..])?.frame(0).image().into_raw())
}
