//! Which pixel of a layer's plane each pixel of the screen shows, in integers that both renderers evaluate.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::DVec2;

use crate::layer::{CENTRE, Camera};
use crate::placement::{Bounds, MAX_EXTENT, SCREEN};
use crate::sprite_info::nearest_integer;
use crate::{Area, Layer, MAX_VIEW_DISTANCE};

/// The bits of fraction in a [`Mapping`].
pub(crate) const FRACTION: u32 = 16;
const ONE: i32 = 1 << FRACTION;

/// More than rounding a mapping's steps can add up to across the screen, and less than half a pixel of the screen at
/// any scale. A pixel whose middle is on the very edge of one of the plane's then always falls the same way.
const TIE_BREAK: f64 = 1.0 / 128.0;

/// A linear function from a pixel of the screen to a fixed-point column and row.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
pub(crate) struct Mapping {
    /// The value at the screen's top left pixel.
    pub start: [i32; 2],
    pub per_x: [i32; 2],
    pub per_y: [i32; 2],
}

impl Mapping {
    pub const IDENTITY: Self = Self { start: [0; 2], per_x: [ONE, 0], per_y: [0, ONE] };

    #[inline(always)]
    pub fn at(&self, x: i32, y: i32) -> [i32; 2] {
        [0, 1].map(|i| self.start[i] + self.per_x[i] * x + self.per_y[i] * y)
    }

    /// The same function, counting from the pixel `corner`.
    #[inline(always)]
    pub fn counted_from(self, corner: [i32; 2]) -> Self {
        Self { start: [0, 1].map(|i| self.start[i] - (corner[i] << FRACTION)), ..self }
    }

    /// What it adds to a pixel, if it does nothing else.
    #[inline(always)]
    pub fn offset(&self) -> Option<[i32; 2]> {
        (self.per_x == [ONE, 0] && self.per_y == [0, ONE]).then(|| self.start.map(|start| start >> FRACTION))
    }

    /// A box round the pixels that a rectangle of the screen shows.
    #[inline(always)]
    pub fn reach(&self, screen: Bounds) -> Bounds {
        let corner = self.at(screen.left, screen.top);
        let ends = |i: usize| {
            let across = self.per_x[i] * (screen.right - screen.left - 1);
            let down = self.per_y[i] * (screen.bottom - screen.top - 1);
            let (low, high) = (corner[i] + across.min(0) + down.min(0), corner[i] + across.max(0) + down.max(0));
            (low >> FRACTION, (high >> FRACTION) + 1)
        };
        let ((left, right), (top, bottom)) = (ends(0), ends(1));
        Bounds { left, top, right, bottom }
    }
}

/// What a layer's settings come to in one frame. Its mappings count from `corner`.
pub(crate) struct View {
    pub clip: Bounds,
    /// The size of the screen or the canvas that is drawn on.
    pub target: [i32; 2],
    /// The top left of a box on the plane that holds all that is seen.
    pub corner: [i64; 2],
    /// The size of that box, at most [`MAX_EXTENT`].
    pub extent: [i32; 2],
    /// How often each axis repeats.
    pub wrap: [Option<i64>; 2],
    pub sight: Sight,
}

pub(crate) enum Sight {
    /// Only scrolled, by this many pixels, and clipped. Records are moved, then drawn on the screen as any other.
    Scrolled([i64; 2]),
    Flat(Mapping),
    /// Each row of the screen that shows anything, with its own mapping.
    Rows(Vec<(i32, Mapping)>),
}

impl View {
    /// All of the screen or of a canvas, through no camera.
    pub fn plain(size: [i32; 2]) -> Self {
        let (clip, sight) = (Bounds::of_size(size), Sight::Scrolled([0; 2]));
        Self { clip, target: size, corner: [0; 2], extent: size, wrap: [None; 2], sight }
    }

    /// `None` if the layer shows nothing.
    pub fn new(layer: &Layer) -> Option<Self> {
        let [left, top, right, bottom] = layer.clip.map(i32::from);
        let clip = Bounds { left, top, right, bottom }.within(Bounds::of_size(SCREEN))?;
        let camera = layer.camera()?;
        let wrap = layer.wrap.map(|period| (period > 0).then_some(i64::from(period)));
        let pivot = camera.pivot.floor().to_array().map(|side| side as i64);

        let (seen, sight) = if camera.eye.is_some() {
            let mut rows: Vec<_> = (clip.top..clip.bottom).filter_map(|y| Some((y, row_mapping(camera, y)?))).collect();
            let seen = rows.iter().map(|(y, row)| row.reach(clip.row(*y))).reduce(Bounds::union)?;
            rows.iter_mut().for_each(|(_, row)| *row = row.counted_from([seen.left, seen.top]));
            (seen, Sight::Rows(rows))
        } else {
            let flat = mapping(camera, 0.5 - CENTRE, DVec2::X, DVec2::Y);
            let seen = flat.reach(clip);
            match flat.offset().filter(|_| wrap == [None; 2]) {
                Some(offset) => (seen, Sight::Scrolled([0, 1].map(|i| pivot[i] + i64::from(offset[i])))),
                None => (seen, Sight::Flat(flat.counted_from([seen.left, seen.top]))),
            }
        };
        let corner = [pivot[0] + i64::from(seen.left), pivot[1] + i64::from(seen.top)];
        let extent = [seen.right - seen.left, seen.bottom - seen.top];
        Some(Self { clip, target: SCREEN, corner, extent, wrap, sight })
    }

    pub fn area(&self) -> Area {
        let ([left, top], [width, height]) = (self.corner, self.extent.map(i64::from));
        Area { left, top, right: left + width, bottom: top + height }
    }

    pub fn visible_parts(&self, area: Area) -> impl Iterator<Item = Area> + use<> {
        let columns = self.visible_ranges(0, area.left, area.right);
        let parts = self.visible_ranges(1, area.top, area.bottom).into_iter().flat_map(move |y| {
            columns.clone().map(|x| Area { left: x.start, top: y.start, right: x.end, bottom: y.end })
        });
        parts.filter(|part| part.left < part.right && part.top < part.bottom)
    }

    fn visible_ranges(&self, axis: usize, start: i64, end: i64) -> [Range<i64>; 2] {
        let [start, end] = [start, end].map(|side| side.clamp(-1 << 60, 1 << 60));
        let (corner, extent) = (self.corner[axis], i64::from(self.extent[axis]));
        let Some(period) = self.wrap[axis] else { return [start.max(corner)..end.min(corner + extent), 0..0] };
        let end = end.min(start + period);
        if extent >= period {
            return [start..end, 0..0];
        }
        let seen = start + (corner - start).rem_euclid(period);
        [start..end.min(seen - period + extent), seen..end.min(seen + extent)]
    }

    /// Along one axis: where a box centred on `centre` starts, counted from the corner, and how much of it is drawn.
    #[inline]
    pub fn place(&self, axis: usize, centre: i64, size: u32) -> (i64, i64) {
        let size = i64::from(size);
        (centre - size / 2 - self.corner[axis], self.wrap[axis].map_or(size, |period| size.min(period)))
    }

    /// The part of a placed box that the record is drawn within. That is all of it, so that the record looks the same
    /// wherever it is, unless it is too long for 32-bit sums.
    #[inline]
    pub fn cut(&self, axis: usize, start: i64, length: i64) -> Range<i64> {
        let whole = start..start + length;
        if length <= MAX_EXTENT.into() { whole } else { whole.start.max(0)..whole.end.min(self.extent[axis].into()) }
    }
}

/// The mapping of one row of a floor or ceiling, unless it is beyond the horizon or too far off.
fn row_mapping(camera: Camera, y: i32) -> Option<Mapping> {
    let eye = camera.eye?;
    let spread = eye.height / (f64::from(y) + 0.5 - eye.horizon);
    let distance = DVec2::new(CENTRE.x, eye.focal_length).length() * spread / camera.scale.abs().min_element();
    let first = DVec2::new(0.5 - CENTRE.x, -eye.focal_length) * spread;
    (spread > 0.0 && distance <= MAX_VIEW_DISTANCE).then(|| mapping(camera, first, DVec2::X * spread, DVec2::ZERO))
}

/// A mapping that counts from the pivot's pixel. The arguments are as on the flat screen, from its middle.
fn mapping(camera: Camera, first: DVec2, per_x: DVec2, per_y: DVec2) -> Mapping {
    let fixed = |value: DVec2| (value * f64::from(ONE)).to_array().map(nearest_integer);
    let start = camera.pivot - camera.pivot.floor() + camera.to_plane(first) + TIE_BREAK;
    Mapping { start: fixed(start), per_x: fixed(camera.to_plane(per_x)), per_y: fixed(camera.to_plane(per_y)) }
}
