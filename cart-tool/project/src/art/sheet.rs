//! An `[art.NAME]` table: how a picture is cut into frames, and how they play.

use std::collections::BTreeMap;
use std::num::NonZero;

use everett_cart::{Animation, AnimationTag, Slice};
use serde::Deserialize;
use toml::Spanned;

use super::bitmap::{Bitmap, Rectangle};
use super::slices;
use crate::Diagnostic;
use crate::manifest::ManifestText;
use crate::sources::to_nfc;

/// A cell's width and height.
pub type CellSize = Spanned<Vec<NonZero<u16>>>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table with a key such as grid = [16, 16]")]
pub struct Sheet {
    grid: Option<CellSize>,
    /// How many cells are frames, when the last row is not full.
    frames: Option<Spanned<NonZero<usize>>>,
    duration: Option<NonZero<u32>>,
    durations: Option<Spanned<Vec<NonZero<u32>>>>,
    tags: BTreeMap<String, Spanned<TagSettings>>,
    slices: BTreeMap<String, Spanned<slices::Settings>>,
    /// Aseprite layers that become sprites of their own.
    pub layers: Vec<Spanned<String>>,
    /// Aseprite layers left out of the flattened sprite.
    pub hide: Vec<Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { from = 1, to = 4 }")]
struct TagSettings {
    from: NonZero<u16>,
    to: NonZero<u16>,
    #[serde(default)]
    direction: Direction,
    #[serde(default)]
    repeat: u16,
}

/// Spelt as in Aseprite's own JSON.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

/// Equal cells that tile a picture. The first `count` of them, in reading order, are used.
pub struct SheetCells {
    pub size: [u16; 2],
    columns: usize,
    pub count: usize,
}

impl SheetCells {
    pub fn of(picture: &Bitmap, sheet: &Sheet, source: &ManifestText) -> Result<Self, Diagnostic> {
        let mut frames = match &sheet.grid {
            Some(grid) => Self::of_grid(picture, grid, source)?,
            None => Self { size: [picture.width, picture.height], columns: 1, count: picture.frames() },
        };
        if let Some(wanted) = &sheet.frames {
            if wanted.get_ref().get() > frames.count {
                return Err(source.error(wanted.span(), &format!("the picture has only {} frames", frames.count)));
            }
            frames.count = wanted.get_ref().get();
        }
        Ok(frames)
    }

    pub fn of_grid(picture: &Bitmap, grid: &CellSize, source: &ManifestText) -> Result<Self, Diagnostic> {
        let [width, height] = grid.get_ref()[..] else {
            return Err(source.error(grid.span(), "grid is a frame's width and height, such as [16, 16]"));
        };
        if picture.frames() > 1 {
            return Err(source.error(grid.span(), "the picture has frames of its own, so a grid cannot cut it"));
        }
        if picture.width % width != 0 || picture.height % height != 0 {
            let size = format!("{}x{}", picture.width, picture.height);
            let message = format!("the picture is {size}, which is not a whole number of {width}x{height} frames");
            return Err(source.error(grid.span(), &message));
        }
        let columns = usize::from(picture.width / width);
        Ok(Self { size: [width.get(), height.get()], columns, count: columns * usize::from(picture.height / height) })
    }

    /// The frame that holds a pixel of the picture, if any.
    pub fn frame_at(&self, [x, y]: [usize; 2]) -> Option<usize> {
        let (column, row) = (x / usize::from(self.size[0]), y / usize::from(self.size[1]));
        Some(row * self.columns + column).filter(|&frame| column < self.columns && frame < self.count)
    }

    pub fn rectangle(&self, frame: usize) -> Rectangle {
        let [width, height] = self.size.map(usize::from);
        Rectangle { left: frame % self.columns * width, top: frame / self.columns * height, size: self.size }
    }
}

impl Sheet {
    /// The file's own slices, with this table's laid over them.
    pub fn slices(&self, cells: &SheetCells, own: Vec<Slice>, source: &ManifestText) -> Result<Vec<Slice>, Diagnostic> {
        let mut all = if self.grid.is_some() {
            own.into_iter().filter_map(|slice| slices::into_cell(slice, cells)).collect()
        } else {
            own
        };
        for (name, settings) in &self.slices {
            let key = settings.get_ref().key(cells.size).map_err(|problem| source.error(settings.span(), problem))?;
            let name = to_nfc(name);
            all.retain(|slice| slice.name != name);
            all.push(Slice { name, keys: [(0, key)].into() });
        }
        Ok(all)
    }

    /// The file's own timing with this table's laid over it, unless that says nothing.
    pub fn animation(
        &self,
        frames: usize,
        own: Option<Animation>,
        source: &ManifestText,
    ) -> Result<Option<Animation>, Diagnostic> {
        let mut animation = own.filter(|_| self.grid.is_none()).unwrap_or_else(|| Animation::even(frames));
        animation.durations_ms.truncate(frames);
        animation.tags.retain(|_, tag| usize::from(tag.last) < frames);
        if let Some(duration) = self.duration {
            animation.durations_ms.fill(duration.get());
        }
        if let Some(durations) = &self.durations {
            if self.duration.is_some() {
                return Err(source.error(durations.span(), "give duration or durations, not both"));
            }
            if durations.get_ref().len() != frames {
                return Err(source.error(durations.span(), &format!("give one duration for each of {frames} frames")));
            }
            animation.durations_ms = durations.get_ref().iter().map(|duration| duration.get()).collect();
        }
        for (name, settings) in &self.tags {
            let &TagSettings { from, to, direction, repeat } = settings.get_ref();
            if from > to || usize::from(to.get()) > frames {
                let message = format!("a tag runs from a frame up to a later one, and there are {frames} frames");
                return Err(source.error(settings.span(), &message));
            }
            let reverse = matches!(direction, Direction::Reverse | Direction::PingpongReverse);
            let ping_pong = matches!(direction, Direction::Pingpong | Direction::PingpongReverse);
            let tag = AnimationTag { first: from.get() - 1, last: to.get() - 1, reverse, ping_pong, passes: repeat };
            animation.tags.insert(to_nfc(name), tag);
        }
        Ok((animation != Animation::even(frames)).then_some(animation))
    }
}
