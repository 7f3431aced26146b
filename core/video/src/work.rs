//! Counts what the software renderer has to do for a frame, so that a console can put a price on the picture.
//!
//! The counts are the same on every platform. They leave out what any record takes, and what painting the screen once
//! takes, as those are small and are paid for by the record. What is left is the work that can run away: shapes, strips
//! of floors, and pixels that are drawn many times over.

use crate::placement::SCREEN;
use crate::shape::Shape;
use crate::source::{Pixels, Source};
use crate::stage::{Expander, Sink, Target, Window};
use crate::triangle::Raster;
use crate::{Area, Frame, PALETTE_COUNT, Palettes, SpriteInfo, items, made};

/// The pixels that a renderer takes at a time.
const RUN: u64 = 16;

/// The work of one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    /// The rows of lines, ellipses and outlines whose ends are worked out.
    pub rows: u64,
    /// The sprites and rectangles that records expand to.
    pub pieces: u64,
    /// Those among them that are seen through a camera that scales or turns, or in a strip of a floor.
    pub warped_pieces: u64,
    /// Their [fill cost](Frame::fill_cost).
    pub fill: u64,
    /// For those that are blended, as if nothing hid them.
    pub painting: Painting,
}

/// The work of colouring pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Painting {
    /// The draws that are prepared.
    pub draws: u64,
    /// Those among them that have texels.
    pub sampled_draws: u64,
    /// The tiles of 16x16 that are tested for whether they are hidden.
    pub tiles: u64,
    /// The runs of 16 pixels that are coloured.
    pub runs: u64,
    /// Those among them that are turned, shrunk or textured, and so fetch their texels one by one.
    pub gathered_runs: u64,
    /// Those among them from a canvas, the backdrop or an image of over 16 colours, which are shaded one by one, and those
    /// of a texture, which take a division as long.
    pub shaded_runs: u64,
}

impl Painting {
    /// Adds a draw and its runs.
    pub(crate) fn add(&mut self, info: &SpriteInfo, seen: Seen, source: Option<Source>, runs: u64) {
        let is_shrunk = info.scale_x.abs() < 1.0;
        let is_textured = seen.triangle.is_some_and(|triangle| triangle.texture.is_some());
        let is_gathered =
            !info.angle.is_multiple_of(0x8000) || is_shrunk || seen.window.is_some_and(is_warped) || is_textured;
        let has_few_colors = |source: Source| matches!(source.pixels, Pixels::Indexed(it) if !it.has_two_planes());
        self.draws += 1;
        self.sampled_draws += u64::from(seen.triangle.map_or(info.sprite != SpriteInfo::SOLID, |_| is_textured));
        self.runs += runs;
        self.gathered_runs += if is_gathered { runs } else { 0 };
        self.shaded_runs += if source.is_none_or(has_few_colors) && !is_textured { 0 } else { runs };
    }
}

fn is_warped(window: &Window) -> bool {
    window.mapping.offset().is_none()
}

/// How a sprite is seen, if not as itself on the screen.
#[derive(Clone, Copy, Default)]
pub(crate) struct Seen<'a> {
    pub window: Option<&'a Window>,
    pub triangle: Option<&'a Raster>,
}

impl Frame<'_> {
    /// The work of all of its records, unless it is past [`MAX_EXPANSION`](crate::MAX_EXPANSION).
    pub fn measure_work(&self) -> Option<Work> {
        self.count_work(true)
    }

    /// About the work of its shapes and of what it blends. A frame with neither takes a nanosecond a record.
    pub fn estimate_work(&self) -> Work {
        let (mut opacities, mut sprites) = (Opacities::new(), Vec::new());
        let mut is_costly = |info: &SpriteInfo, texture: Option<u32>| {
            Shape::new(info).is_some() || opacities.is_blended(self, info, texture)
        };
        // Most frames have no prefix and no batch, and need not be read as items.
        let mut needs_items = false;
        let mut last_cheap = None;
        for info in self.sprites {
            // A crowd's records come in runs that differ only in ways that do not count here.
            let look = Some((info.sprite, info.palette, info.alpha, info.layer));
            if look == last_cheap {
                continue;
            }
            needs_items = info.is_prefix() || made::records_of(self.made, info).is_some();
            if needs_items {
                break;
            }
            if is_costly(info, None) {
                sprites.push(*info);
            } else {
                last_cheap = look;
            }
        }
        if needs_items {
            sprites.clear();
            for item in items(self.sprites.iter().copied()) {
                let is_kept = match made::members(self.made, &item.info) {
                    Some(mut members) => members.any(|(it, _)| is_costly(&it.info, it.texture.map(|it| it.sprite))),
                    None => is_costly(&item.info, item.texture.map(|it| it.sprite)),
                };
                if is_kept {
                    item.write(&mut sprites);
                }
            }
        }
        if sprites.is_empty() {
            return Work::default();
        }
        Frame { sprites: &sprites, ..*self }.count_work(false).unwrap_or_default()
    }

    pub(crate) fn count_work(&self, expands_shapes: bool) -> Option<Work> {
        let mut counter = WorkCounter { work: Work::default(), opacities: Opacities::new(), expands_shapes };
        Expander::default().expand(self, Target::Screen, &mut counter).ok().map(|()| counter.work)
    }
}

/// Remembers which pictures have translucent texels, as a crowd has few kinds of sprite.
struct Opacities([(u64, bool); Opacities::SLOTS]);

impl Opacities {
    const SLOTS: usize = 128;

    fn new() -> Self {
        Self([(u64::MAX, false); Self::SLOTS])
    }

    /// Whether a record lets what is behind it show through. `texture` is a triangle's sprite.
    #[inline(always)]
    fn is_blended(&mut self, frame: &Frame, info: &SpriteInfo, texture: Option<u32>) -> bool {
        if info.is_blended() {
            return true;
        }
        let (sprite, palette) = texture.map_or((info.sprite, info.palette), |it| (it, SpriteInfo::OWN_PALETTE));
        let key = u64::from(sprite) << 16 | u64::from(palette);
        let slot = &mut self.0[(sprite as usize ^ usize::from(palette)) % Self::SLOTS];
        if slot.0 != key {
            *slot = (key, is_translucent(frame, sprite, palette));
        }
        slot.1
    }
}

#[inline(never)]
fn is_translucent(frame: &Frame, sprite: u32, palette: u16) -> bool {
    let has_translucent =
        |palettes: &Palettes, first, last| (0..=last).any(|index| (1..255).contains(&palettes.color(first, index)[3]));
    match frame.source(&SpriteInfo { palette, ..SpriteInfo::at_pixel(sprite, 0, 0) }).map(|source| source.pixels) {
        Some(Pixels::Indexed(image)) if usize::from(image.palette) < PALETTE_COUNT => {
            has_translucent(frame.palettes, image.palette, image.highest_index)
        }
        pixels => matches!(pixels, Some(Pixels::Canvas(_))),
    }
}

struct WorkCounter {
    work: Work,
    opacities: Opacities,
    /// Without it, a shape's rectangles are estimated from its size.
    expands_shapes: bool,
}

impl Sink for WorkCounter {
    fn clear(&mut self) {
        self.work = Work::default();
    }

    #[inline(always)]
    fn push(&mut self, frame: &Frame, info: SpriteInfo, window: Option<Window>, triangle: Option<Raster>) {
        let bounds = window.map(|window| window.screen).or_else(|| Some(frame.outline(&info, SCREEN)?.bounds));
        let Some(fill) = bounds.map(|bounds| u64::from(bounds.fill_cost())) else { return };
        self.work.pieces += 1;
        self.work.warped_pieces += u64::from(window.as_ref().is_some_and(is_warped));
        self.work.fill += fill;
        let texture = triangle.as_ref().and_then(|triangle| Some(triangle.texture.as_ref()?.sprite));
        if self.opacities.is_blended(frame, &info, texture) {
            let source = texture.map_or_else(|| frame.source(&info), |sprite| frame.texture_source(sprite));
            // A turned sprite leaves about a third of its box's runs empty, and so does a triangle.
            let thirds = 3 - u64::from(triangle.is_some() || !info.angle.is_multiple_of(0x4000));
            let seen = Seen { window: window.as_ref(), triangle: triangle.as_ref() };
            self.work.painting.add(&info, seen, source, (fill / RUN * thirds).div_ceil(3));
        }
    }

    fn wants_rectangles(&mut self, info: &SpriteInfo, shape: &Shape, part: Area) -> bool {
        let size = [part.right - part.left, part.bottom - part.top].map(|side| side as u64);
        let estimate = shape.estimate(size);
        self.work.rows += estimate.rows;
        if !self.expands_shapes {
            self.work.pieces += estimate.rectangles;
            if info.is_blended() {
                self.work.painting.draws += estimate.rectangles;
                self.work.painting.runs += estimate.pixels / RUN + size[1];
            }
        }
        self.expands_shapes
    }
}
