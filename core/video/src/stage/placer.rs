//! Expands the records of one layer.

use std::ops::Range;

use glam::{DMat2, DVec2};

use super::strips::Strips;
use super::{TooMuchToExpand, Window};
use crate::placement::{Bounds, SCREEN, box_size};
use crate::shape::Shape;
use crate::view::{FRACTION, Mapping, Sight, View};
use crate::{Area, Frame, SpriteInfo, made};

/// A flat layer that repeats more often than this across the view is drawn in strips, which bounds its windows.
const MAX_WHOLE_REPEATS: i64 = 8;

type Placed = Result<(), TooMuchToExpand>;

/// Gives `emit` each sprite, with its window unless it lands on the screen itself.
pub(super) struct Placer<'a, Emit> {
    frame: &'a Frame<'a>,
    view: &'a View,
    method: Method<'a>,
    emit: Emit,
    budget: &'a mut usize,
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

impl<'a, Emit: FnMut(SpriteInfo, Option<Window>)> Placer<'a, Emit> {
    pub fn new(
        frame: &'a Frame<'a>,
        view: &'a View,
        strips: &'a mut Strips,
        emit: Emit,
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
        Self { frame, view, method, emit, budget }
    }

    #[inline]
    pub fn add(&mut self, info: &SpriteInfo) -> Placed {
        let Some(mut members) = made::members(self.frame.made, info) else { return self.add_one(info, info.centre()) };
        self.spend(members.len())?;
        members.try_for_each(|(member, centre)| self.add_one(&member, centre))
    }

    #[inline]
    fn add_one(&mut self, info: &SpriteInfo, centre: [i64; 2]) -> Placed {
        match Shape::new(info) {
            Some(shape) => self.add_shape(info, shape, centre),
            None => self.add_sprite(info, centre),
        }
    }

    /// No two of the rectangles overlap, and equal rows share one.
    fn add_shape(&mut self, info: &SpriteInfo, shape: Shape, [x, y]: [i64; 2]) -> Placed {
        for Area { left, top, right, bottom } in self.view.visible_parts(shape.area([x, y])) {
            self.spend((bottom - top) as usize)?;
            let mut growing = [(0..0, top), (0..0, top)];
            for row in top..=bottom {
                let runs = if row < bottom { shape.row(row - y, left - x..right - x) } else { [0..0, 0..0] };
                for (run, rect) in runs.into_iter().zip(&mut growing).filter(|(run, rect)| *run != rect.0) {
                    let (columns, first_row) = std::mem::replace(rect, (run, row));
                    let (width, height) = (columns.end - columns.start, row - first_row);
                    let (scale_x, scale_y) = (width as f32, height as f32);
                    let solid = SpriteInfo { sprite: SpriteInfo::SOLID, scale_x, scale_y, angle: 0, ..*info };
                    if width > 0 {
                        self.add_sprite(&solid, [x + columns.start + width / 2, first_row + height / 2])?;
                    }
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn add_sprite(&mut self, info: &SpriteInfo, centre: [i64; 2]) -> Placed {
        let Method::Move { scroll, has_windows } = self.method else { return self.add_repeats(info, centre) };
        let moved = info.centred_on([0, 1].map(|i| centre[i] - scroll[i]));
        if !has_windows {
            (self.emit)(moved, None);
        } else if let Some(outline) = self.frame.outline(&moved, SCREEN)
            && let Some(screen) = outline.bounds.within(self.view.clip)
        {
            self.push(moved, Window { mapping: Mapping::IDENTITY, size: SCREEN, screen });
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
                if let Some(screen) = screen_box(mapping, inverse, size).within(self.view.clip) {
                    self.push(info, Window { mapping, size, screen });
                }
            }
            Method::Strips(strips) => {
                let area = Bounds { left, top, right, bottom }.within(Bounds::of_size(strips.extent));
                for row in area.into_iter().flat_map(|area| strips.over(area)) {
                    self.spend(1 + row.len())?;
                    for strip in row {
                        let mapping = strip.mapping.counted_from([left, top]);
                        let window = Window { mapping, size, screen: strip.screen };
                        if let Some(shown) = window.shown_by(strip.screen) {
                            let exact = |[x, y]: [i32; 2]| shown.moved([-x, -y]);
                            self.push(info, Window { screen: mapping.offset().map_or(strip.screen, exact), ..window });
                        }
                    }
                }
            }
            Method::Move { .. } => unreachable!("moved records have no repeats"),
        }
        Ok(())
    }

    #[inline]
    fn push(&mut self, info: SpriteInfo, window: Window) {
        (self.emit)(info, Some(window));
    }

    #[inline]
    fn spend(&mut self, work: usize) -> Placed {
        *self.budget = self.budget.checked_sub(work).ok_or(TooMuchToExpand)?;
        Ok(())
    }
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
