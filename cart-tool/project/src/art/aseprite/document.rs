//! An Aseprite file: its layers, cels, palettes and tags, with every pixel still compressed.

use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use everett_cart::{AnimationTag, Color};

use super::blend::{MODES, Mode};
use super::cel::{Cel, Tileset};
use super::fields::Fields;
use super::palette;
use crate::art::bitmap::check_size;
use crate::sources::to_nfc;

const HEADER_BYTES: usize = 128;
const FILE_MAGIC: u16 = 0xA5E0;
const FRAME_MAGIC: u16 = 0xF1FA;

const LAYER_CHUNK: u16 = 0x2004;
const CEL_CHUNK: u16 = 0x2005;
const PALETTE_CHUNK: u16 = 0x2019;
const TILESET_CHUNK: u16 = 0x2023;
const OLD_PALETTE_CHUNK: u16 = 0x0004;
const TAGS_CHUNK: u16 = 0x2018;

#[derive(Default)]
pub struct Document<'a> {
    pub width: u16,
    pub height: u16,
    /// Bits a pixel: 8 is indexed, 16 grey and 32 RGBA.
    pub depth: u16,
    pub clear_index: u8,
    pub layers: Vec<Layer>,
    pub frames: Vec<TimelineFrame<'a>>,
    pub tags: BTreeMap<String, AnimationTag>,
    /// By id.
    pub tilesets: BTreeMap<u32, Tileset<'a>>,
}

pub struct Layer {
    pub name: String,
    pub group: Option<usize>,
    pub flags: u16,
    pub blend_mode: Mode,
    pub opacity: u8,
    pub is_group: bool,
    pub tileset: Option<u32>,
}

pub struct TimelineFrame<'a> {
    pub duration_ms: u16,
    pub palette: Rc<Vec<Color>>,
    /// By layer.
    pub cels: BTreeMap<usize, Cel<'a>>,
}

impl<'a> Document<'a> {
    pub fn parse(file: &'a [u8]) -> Result<Self> {
        let mut header = Fields(file);
        ensure!(header.skip(4)?.word()? == FILE_MAGIC, "it is not an Aseprite file");
        let (frames, width, height, depth) = (header.word()?, header.word()?, header.word()?, header.word()?);
        check_size(width.into(), height.into(), frames.into())?;
        ensure!(matches!(depth, 8 | 16 | 32), "it has an unknown colour depth, {depth}");
        let (flags, default_duration) = (header.dword()?, header.word()?);
        let mut document = Self { width, height, depth, clear_index: header.skip(8)?.byte()?, ..Self::default() };

        let mut rest = Fields(file);
        rest.skip(HEADER_BYTES)?;
        for number in 1..=frames {
            let mut read = || document.read_frame(rest.block()?, flags, default_duration);
            read().with_context(|| format!("frame {number}"))?;
        }
        if let Some((name, _)) = document.tags.iter().find(|(_, tag)| tag.first > tag.last || tag.last >= frames) {
            bail!("the tag {name:?} is outside the frames");
        }
        Ok(document)
    }

    /// The index of the one layer or group with this name.
    pub fn find_layer(&self, name: &str) -> Result<usize, String> {
        let name = to_nfc(name);
        let mut named = (0..self.layers.len()).filter(|&index| self.layers[index].name == name);
        match (named.next(), named.next()) {
            (Some(index), None) => Ok(index),
            (Some(_), Some(_)) => Err(format!("two layers are named {name:?}: rename one")),
            _ => Err(format!("the file's layers are {:?}", Vec::from_iter(self.layers.iter().map(|it| &it.name)))),
        }
    }

    fn read_frame(&mut self, mut fields: Fields<'a>, file_flags: u32, default_duration: u16) -> Result<()> {
        ensure!(fields.word()? == FRAME_MAGIC, "it is damaged");
        let (short_count, duration, long_count) = (fields.word()?, fields.word()?, fields.skip(2)?.dword()?);
        let mut frame = TimelineFrame {
            duration_ms: if duration > 0 { duration } else { default_duration.max(1) },
            palette: self.frames.last().map(|frame| frame.palette.clone()).unwrap_or_default(),
            cels: BTreeMap::new(),
        };
        let mut has_new_palette = false;
        let mut open_groups = Vec::new();
        for _ in 0..if long_count > 0 { long_count } else { short_count.into() } {
            let mut chunk = fields.block()?;
            match chunk.word()? {
                LAYER_CHUNK => self.read_layer(chunk, file_flags, &mut open_groups)?,
                CEL_CHUNK => frame.cels.extend([self.read_cel(chunk)?]),
                TAGS_CHUNK => self.read_tags(chunk)?,
                TILESET_CHUNK => self.tilesets.extend([(chunk.dword()?, Tileset::read(chunk)?)]),
                PALETTE_CHUNK => {
                    has_new_palette = true;
                    palette::read(chunk, Rc::make_mut(&mut frame.palette))?;
                }
                OLD_PALETTE_CHUNK if !has_new_palette => palette::read_old(chunk, Rc::make_mut(&mut frame.palette))?,
                _ => {}
            }
        }
        self.frames.push(frame);
        Ok(())
    }

    fn read_layer(&mut self, mut chunk: Fields, file_flags: u32, open_groups: &mut Vec<usize>) -> Result<()> {
        let (flags, kind, level) = (chunk.word()?, chunk.word()?, chunk.word()?);
        let (blend_mode, opacity, name) = (chunk.skip(4)?.word()?, chunk.byte()?, chunk.skip(3)?.text()?);
        let is_group = kind == 1;
        let tileset = (kind == 2).then(|| chunk.dword()).transpose()?;
        // The file's first two flags say whether layers, and groups, have an opacity worth reading.
        let has_opacity = file_flags & if is_group { 2 } else { 1 } != 0;
        let opacity = if has_opacity { opacity } else { u8::MAX };
        let blend_mode = if has_opacity || !is_group { blend_mode } else { 0 };
        let blend_mode = *MODES.get(usize::from(blend_mode)).context("a layer has an unknown blend mode")?;

        open_groups.truncate(level.into());
        let group = open_groups.last().copied();
        open_groups.push(self.layers.len());
        self.layers.push(Layer { name, group, flags, blend_mode, opacity, is_group, tileset });
        Ok(())
    }

    fn read_cel(&self, mut chunk: Fields<'a>) -> Result<(usize, Cel<'a>)> {
        let layer = usize::from(chunk.word()?);
        ensure!(layer < self.layers.len(), "a cel is on a layer that does not exist");
        Ok((layer, Cel::read(chunk, |frame| self.frames.get(frame)?.cels.get(&layer).copied())?))
    }

    fn read_tags(&mut self, mut chunk: Fields) -> Result<()> {
        let count = chunk.word()?;
        chunk.skip(8)?;
        for _ in 0..count {
            let (first, last, direction, passes) = (chunk.word()?, chunk.word()?, chunk.byte()?, chunk.word()?);
            let name = chunk.skip(10)?.text()?;
            let tag = AnimationTag { first, last, reverse: direction & 1 != 0, ping_pong: direction & 2 != 0, passes };
            // A tag with no name only colours the timeline.
            let is_repeated = !name.is_empty() && self.tags.insert(name.clone(), tag).is_some();
            ensure!(!is_repeated, "two tags are named {name:?}: rename one");
        }
        Ok(())
    }
}
