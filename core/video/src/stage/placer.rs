//! Expands the records of one layer.

use std::ops::Range;

use glam::{DMat2, DVec2};

use super::strips::{Strip, Strips};
use super::{Sink, Window};
use crate::placement::{Bounds, MAX_EXTENT, box_size};
use crate::shape::Shape;
use crate::triangle::{Raster, Triangle};
use crate::view::{FRACTION, Mapping, Sight, View};
use crate::{Area, Frame, Item, SpriteInfo, made};

/// A flat layer that repeats more often than this across the view is drawn in strips, which bounds its windows.
const MAX_WHOLE_REPEATS: i64 = 8;

/// A longer record keeps its short strips, since GL draws each window once for each piece of a large image under it.
const MAX_JOINED_SIZE: i32 = 1024;

/// Why expanding stopped.
pub(super) enum Stop {
    /// The frame is past [`MAX_EXPANSION`](super::MAX_EXPANSION).
    TooMuch,
    /// There is a clip or a triangle, and the records before it were given no windows.
    NeedsWindows,
}

type Placed = Result<(), Stop>;

/// Gives the sink each sprite, with its window unless it lands on the screen itself.
pub(super) struct Placer<'a, S> {
    frame: &'a Frame<'a>,
    view: &'a View,
    method: Method<'a>,
    sink: &'a mut S,
    budget: &'a mut usize,
    /// The part of the view's clip that the present record is drawn in.
    clip: Bounds,
    /// If the present record is the box round a triangle: that triangle, counted from the box's centre.
    triangle: Option<Raster>,
}

#[derive(Clone, Copy)]
enum Method<'a> {
    Move {
        scroll: [i64; 2],
        has_windows: bool,
    },
    /// One window for each repeat of a record. The matrix undoes the mapping's steps.
    Whole(Mapping, DMat2),
    Strips(&'a Strips),
}

impl<'a, S: Sink> Placer<'a, S> {
    pub fn new(
        frame: &'a Frame<'a>,
        view: &'a View,
        strips: &'a mut Strips,
        sink: &'a mut S,
        has_windows: bool,
        budget: &'a mut usize,
    ) -> Self {
        let repeats_little = |i: usize| view.wrap[i].is_none_or(|n| i64::from(view.extent[i]) <= n * MAX_WHOLE_REPEATS);
        let method = match view.sight {
            Sight::Scrolled(scroll) => Method::Move { scroll, has_windows },
            Sight::Flat(mapping) if repeats_little(0) && repeats_little(1) => {
                Method::Whole(mapping, DMat2::from_cols(vector(mapping.per_x), vector(mapping.per_y)).inverse())
            }
            _ => {
                strips.cut(view);
                Method::Strips(strips)
            }
        };
        Self { frame, view, method, sink, budget, clip: view.clip, triangle: None }
    }

    #[inline]
    pub fn add(&mut self, item: &Item) -> Placed {
        self.clip = self.view.clip;
        if item.group.is_clipped() {
            self.need_windows()?;
            let Some(clip) = self.clip.within(item.group.bounds()) else { return Ok(()) };
            self.clip = clip;
        }
        let (made, info) = (self.frame.made, &item.info);
        let Some(records) = made::records_of(made, info) else { return self.add_one(item, info.centre()) };
        self.spend(records.len())?;
        made::members(made, info).into_iter().flatten().try_for_each(|(member, centre)| self.add_one(&member, centre))
    }

    #[inline]
    fn add_one(&mut self, item: &Item, centre: [i64; 2]) -> Placed {
        match (Shape::new(&item.info), Triangle::new(&item.info)) {
            (Some(shape), _) => self.add_shape(&item.info, shape, centre),
            (_, Some(triangle)) => self.add_triangle(item, &triangle, centre),
            _ => self.add_sprite(&item.info, centre),
        }
    }

    fn need_windows(&self) -> Placed {
        if let Method::Move { has_windows: false, .. } = self.method { Err(Stop::NeedsWindows) } else { Ok(()) }
    }

    /// The box round it is placed as any rectangle is, and takes the triangle along.
    #[inline]
    fn add_triangle(&mut self, item: &Item, triangle: &Triangle, [x, y]: [i64; 2]) -> Placed {
        self.need_windows()?;
        let Some(Area { left, top, right, bottom }) = triangle.area() else { return Ok(()) };
        let (width, height) = (right - left, bottom - top);
        let (rect, centre) = (solid(&item.info, width, height), [left + width / 2, top + height / 2]);
        // With no camera but a scroll, the box is its own bounds, and only a triangle that shows needs a raster.
        if let Method::Move { scroll, .. } = self.method {
            let [x, y] = [x - scroll[0], y - scroll[1]];
            let [left, top, right, bottom] =
                [x + left, y + top, x + right, y + bottom].map(|side| side.clamp(0, MAX_EXTENT.into()) as i32);
            if let Some(screen) = (Bounds { left, top, right, bottom }).within(self.clip).filter(|_| rect.alpha != 0)
                && let Some(raster) = self.raster(item, triangle)
            {
                let window = Window { mapping: Mapping::IDENTITY, size: self.view.target, screen };
                let (rect, raster) =
                    (rect.centred_on([x + centre[0], y + centre[1]]), raster.moved([x as i32, y as i32]));
                self.sink.push(self.frame, rect, Some(window), Some(raster));
            }
            return Ok(());
        }
        self.triangle = self.raster(item, triangle).map(|raster| raster.moved(centre.map(|side| -side as i32)));
        let placed =
            if self.triangle.is_some() { self.add_repeats(&rect, [x + centre[0], y + centre[1]]) } else { Ok(()) };
        self.triangle = None;
        placed
    }

    /// With the triangle's record at 0, 0, unless its texture is sure to show nothing.
    #[inline(always)]
    fn raster(&self, item: &Item, triangle: &Triangle) -> Option<Raster> {
        let texture = if let Some(it) = &item.texture { Some(self.frame.texture_map(triangle, it)?) } else { None };
        Some(Raster::new(triangle, texture))
    }

    /// No two of the rectangles overlap, and equal rows share one.
    fn add_shape(&mut self, info: &SpriteInfo, shape: Shape, [x, y]: [i64; 2]) -> Placed {
        for part @ Area { left, top, right, bottom } in self.view.visible_parts(shape.area([x, y])) {
            self.spend((bottom - top) as usize)?;
            if !self.sink.wants_rectangles(info, &shape, part) {
                continue;
            }
            // On each side of the hole, the columns of the rectangle that is growing and its first row.
            let (mut before, mut after, columns) = ((0..0, 0), (0..0, 0), left - x..right - x);
            let mut grow = |rect: &mut (Range<i64>, i64), row: i64, run: Range<i64>| {
                let run = run.start.max(columns.start)..run.end.min(columns.end);
                if run == rect.0 {
                    return Ok(());
                }
                let (Range { start, end }, first_row) = std::mem::replace(rect, (run, row));
                self.add_rect(info, [x + start, y + first_row], end - start, row - first_row)
            };
            let mut add_row =
                |row, left, right| grow(&mut before, row, left).and_then(|()| grow(&mut after, row, right));
            shape.each_row(top - y..bottom - y, columns.clone(), &mut add_row)?;
            add_row(bottom - y, 0..0, 0..0)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn add_rect(&mut self, info: &SpriteInfo, [left, top]: [i64; 2], width: i64, height: i64) -> Placed {
        if width > 0 {
            self.add_sprite(&solid(info, width, height), [left + width / 2, top + height / 2])
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    fn add_sprite(&mut self, info: &SpriteInfo, centre: [i64; 2]) -> Placed {
        let Method::Move { scroll, has_windows } = self.method else { return self.add_repeats(info, centre) };
        let moved = info.centred_on([0, 1].map(|i| centre[i] - scroll[i]));
        if !has_windows {
            self.sink.push(self.frame, moved, None, None);
        } else if let Some(outline) = self.frame.outline(&moved, self.view.target)
            && let Some(screen) = outline.bounds.within(self.clip)
        {
            self.push(moved, Window { mapping: Mapping::IDENTITY, size: self.view.target, screen });
        }
        Ok(())
    }

    fn add_repeats(&mut self, info: &SpriteInfo, centre: [i64; 2]) -> Placed {
        let Some(size) = self.frame.texel_size(info).and_then(|texels| box_size(info, texels)) else {
            return Ok(());
        };
        let view = self.view;
        let extent = if let Method::Strips(strips) = self.method { strips.extent } else { view.extent };
        // Along one axis, each repeat that touches the extent: its centre, and the pixels that it is drawn within.
        let repeats = |axis: usize| {
            let (start, length) = view.place(axis, centre[axis], size[axis]);
            let first = view.wrap[axis].map_or(start, |period| (start + length - 1).rem_euclid(period) + 1 - length);
            std::iter::successors(Some(first), move |start| Some(start + view.wrap[axis]?))
                .take_while(move |&start| start < extent[axis].into() && start + length > 0)
                .map(move |start| (start + i64::from(size[axis] / 2), view.cut(axis, start, length)))
        };
        let mut is_first = true;
        for (y, rows) in repeats(1) {
            for (x, columns) in repeats(0) {
                self.spend(usize::from(!std::mem::take(&mut is_first)))?;
                self.add_windows(info.centred_on([x - columns.start, y - rows.start]), [columns, rows.clone()])?;
            }
        }
        Ok(())
    }

    /// Shows a record that is counted from the top left of some columns and rows of the view.
    fn add_windows(&mut self, info: SpriteInfo, [columns, rows]: [Range<i64>; 2]) -> Placed {
        let [left, top, right, bottom] = [columns.start, rows.start, columns.end, rows.end].map(|side| side as i32);
        let size = [right - left, bottom - top];
        match self.method {
            Method::Whole(mapping, inverse) => {
                let mapping = mapping.counted_from([left, top]);
                if let Some(screen) = screen_box(mapping, inverse, size).within(self.clip) {
                    self.push(info, Window { mapping, size, screen });
                }
            }
            Method::Strips(strips) => {
                let area = Bounds { left, top, right, bottom }.within(Bounds::of_size(strips.extent));
                let Some(area) = area else { return Ok(()) };
                let (rows, count) = strips.over(area).fold((0, 0), |(rows, count), row| (rows + 1, count + row.len()));
                self.spend(rows + count)?;
                if size[0].max(size[1]) <= MAX_JOINED_SIZE && strips.is_worth_joining(count) {
                    strips.joined(area).for_each(|strip| self.add_strip(info, [left, top], size, &strip));
                } else if count > 0 {
                    strips.over(area).flatten().for_each(|strip| self.add_strip(info, [left, top], size, strip));
                }
            }
            Method::Move { .. } => unreachable!("moved records have no repeats"),
        }
        Ok(())
    }

    /// Shows, in one strip, a record whose own plane has this corner and size.
    fn add_strip(&mut self, info: SpriteInfo, corner: [i32; 2], size: [i32; 2], strip: &Strip) {
        let mapping = strip.mapping.counted_from(corner);
        let window = Window { mapping, size, screen: strip.screen };
        let Some(shown) = window.shown_by(strip.screen) else { return };
        let exact = |[x, y]: [i32; 2]| shown.moved([-x, -y]);
        if let Some(screen) = mapping.offset().map_or(strip.screen, exact).within(self.clip) {
            self.push(info, Window { screen, ..window });
        }
    }

    #[inline(always)]
    fn push(&mut self, info: SpriteInfo, window: Window) {
        let triangle = self.triangle.as_ref().map(|triangle| triangle.moved([info.x, info.y]));
        self.sink.push(self.frame, info, Some(window), triangle);
    }

    #[inline]
    fn spend(&mut self, work: usize) -> Placed {
        *self.budget = self.budget.checked_sub(work).ok_or(Stop::TooMuch)?;
        Ok(())
    }
}

/// A rectangle in a record's colours.
#[inline]
fn solid(info: &SpriteInfo, width: i64, height: i64) -> SpriteInfo {
    SpriteInfo { sprite: SpriteInfo::SOLID, scale_x: width as f32, scale_y: height as f32, angle: 0, ..*info }
}

/// A box round the pixels that a mapping puts on a plane of this size. It may be empty.
fn screen_box(mapping: Mapping, inverse: DMat2, size: [i32; 2]) -> Bounds {
    /// More than the error of these sums, and too little to let in another pixel of a mapping that is an offset.
    const SLACK: f64 = 1e-3;
    let half = vector(size) * f64::from(1 << (FRACTION - 1));
    let (centre, radius) = (inverse * (half - vector(mapping.start)), inverse.abs() * half + SLACK);
    // Casts round towards zero, which is down for all that are on the screen.
    let [[left, top], [right, bottom]] = [centre - radius, centre + radius].map(|end| (end + 1.0).to_array());
    Bounds { left: left as i32, top: top as i32, right: right as i32, bottom: bottom as i32 }
}

fn vector(pair: [i32; 2]) -> DVec2 {
    pair.map(f64::from).into()
}
