//! An Aseprite file: its layers, cels, palettes and tags, with every pixel still compressed.

use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use everett_cart::{AnimationTag, Color, Slice};

use super::blend::{MODES, Mode};
use super::cel::{Cel, Tileset};
use super::fields::Fields;
use super::{palette, slice};
use crate::art::bitmap::check_size;
use crate::limits::MAX_GROUP_DEPTH;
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
const SLICE_CHUNK: u16 = 0x2022;

// The file's flags.
const LAYERS_HAVE_OPACITY: u32 = 1;
const COMPOSES_GROUPS: u32 = 2;

#[derive(Default)]
pub struct Document<'a> {
    pub width: u16,
    pub height: u16,
    /// Bits a pixel: 8 is indexed, 16 grey and 32 RGBA.
    pub depth: u16,
    pub clear_index: u8,
    /// Whether a group is drawn on its own, and then laid over the rest with its opacity and blend mode.
    pub composes_groups: bool,
    pub layers: Vec<Layer>,
    pub frames: Vec<TimelineFrame<'a>>,
    pub tags: BTreeMap<String, AnimationTag>,
    /// How many tags have each name.
    tag_counts: BTreeMap<String, usize>,
    pub slices: Vec<Slice>,
    /// By id.
    pub tilesets: BTreeMap<u32, Tileset<'a>>,
}

pub struct Layer {
    pub name: String,
    pub group: Option<usize>,
    pub flags: u16,
    pub blend_mode: Mode,
    pub opacity: u8,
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
        let (clear_index, composes_groups) = (header.skip(8)?.byte()?, flags & COMPOSES_GROUPS != 0);
        let mut document = Self { width, height, depth, clear_index, composes_groups, ..Self::default() };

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

    /// The index of the one layer or group with this name, or else with this path through its groups.
    pub fn find_layer(&self, name: &str) -> Result<usize, String> {
        let (name, all) = (to_nfc(name), 0..self.layers.len());
        let named = Vec::from_iter(all.clone().filter(|&index| self.layers[index].name == name));
        let at_path = Vec::from_iter(all.clone().filter(|&index| self.path(index) == name));
        let paths = |layers: &mut dyn Iterator<Item = usize>| Vec::from_iter(layers.map(|index| self.path(index)));
        match (&named[..], &at_path[..]) {
            (&[index], _) | (_, &[index]) => Ok(index),
            (_, [_, ..]) => Err(format!("two layers are named {name:?}: rename one")),
            ([], []) => Err(format!("the file's layers are {:?}", paths(&mut all.clone()))),
            _ => Err(format!("two layers are named {name:?}: choose one of {:?}", paths(&mut named.iter().copied()))),
        }
    }

    fn path(&self, layer: usize) -> String {
        let Layer { name, group, .. } = &self.layers[layer];
        group.map_or_else(|| name.clone(), |group| format!("{}/{name}", self.path(group)))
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
                SLICE_CHUNK => self.slices.push(slice::read(chunk)?),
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
        let has_opacity = file_flags & if is_group { COMPOSES_GROUPS } else { LAYERS_HAVE_OPACITY } != 0;
        let opacity = if has_opacity { opacity } else { u8::MAX };
        let blend_mode = if has_opacity || !is_group { blend_mode } else { 0 };
        let blend_mode = *MODES.get(usize::from(blend_mode)).context("a layer has an unknown blend mode")?;

        open_groups.truncate(level.into());
        ensure!(open_groups.len() <= MAX_GROUP_DEPTH, "its groups are nested more than {MAX_GROUP_DEPTH} deep");
        let group = open_groups.last().copied();
        open_groups.push(self.layers.len());
        self.layers.push(Layer { name, group, flags, blend_mode, opacity, tileset });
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
            if !name.is_empty() {
                let count = self.tag_counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
                let name = if *count == 1 { name } else { format!("{name}#{count}") };
                ensure!(self.tags.insert(name.clone(), tag).is_none(), "two tags are named {name:?}: rename one");
            }
        }
        Ok(())
    }
}
