//! Lines, ellipses and outlines: one record each, and a test of which pixels it covers.
//!
//! A shape's record has its first point or top left in `x` and `y`, the step to its second point or its size in
//! `scale_x` and `scale_y`, and its thickness in `palette`. Its angle is ignored.

use std::ops::Range;

use glam::DVec2;

use crate::sprite_info::{FAR, nearest_pixel};
use crate::{Area, SpriteInfo};

/// The longest side of a line, ellipse or outline, in pixels. A longer line or rectangle is cut to the part nearest
/// the layer's origin, and a larger ellipse shrinks about its centre.
pub const MAX_SHAPE_SIZE: u32 = 1 << 24;

const LINE: u32 = SpriteInfo::BACKDROP - 3;
const ELLIPSE: u32 = LINE + 1;
const RECT: u32 = LINE + 2;
const LONGEST: f64 = MAX_SHAPE_SIZE as f64;

/// Shapes take a layer, alpha, tint and flash, but no scale, angle, pivot or palette. Thicknesses are rounded, and stop
/// at 65,535. NaN anywhere draws nothing.
impl SpriteInfo {
    /// A line from one pixel to another, both included. A thin one has one pixel for each step along its longer side,
    /// and a thicker one has round ends, so that lines join neatly.
    pub fn line(from: [f64; 2], to: [f64; 2], thickness: f64, color: u32) -> Self {
        let [mut from, mut to] = [from, to].map(|point| (DVec2::from(point) + 0.5).floor());
        if (to - from).abs().max_element() > LONGEST {
            [from, to] = cut_line(from, to);
        }
        Self::shape(LINE, from, to - from, thickness, color)
    }

    /// A filled ellipse in the rectangle that [`rect`](Self::rect) would draw.
    pub fn ellipse(x: f64, y: f64, width: f64, height: f64, color: u32) -> Self {
        let size = (DVec2::new(width, height) + 0.5).floor();
        let drawn = size.map(|side| side.clamp(0.0, LONGEST));
        let corner = DVec2::new(x, y) + (size - drawn) / 2.0;
        Self { palette: 0, ..Self::shape(ELLIPSE, corner, drawn, 1.0, color) }
    }

    /// A filled circle round a pixel, `2 * radius + 1` pixels across.
    pub fn circle(x: f64, y: f64, radius: f64, color: u32) -> Self {
        let radius = (radius + 0.5).floor().clamp(-1.0, LONGEST / 2.0 - 1.0);
        let [x, y] = [x, y].map(|centre| (centre + 0.5).floor() - radius);
        Self::ellipse(x, y, 2.0 * radius + 1.0, 2.0 * radius + 1.0, color)
    }

    /// The outermost `thickness` pixels of a [`rect`](Self::rect).
    pub fn rect_outline(x: f64, y: f64, width: f64, height: f64, thickness: f64, color: u32) -> Self {
        let cut = |start: f64, size: f64| {
            let (start, size) = ((start + 0.5).floor(), (size + 0.5).floor());
            let [near, far] = [start, start + size].map(|end| end.clamp(-LONGEST / 2.0, LONGEST / 2.0));
            if size > LONGEST { (near, far - near) } else { (start, size) }
        };
        let ((x, width), (y, height)) = (cut(x, width), cut(y, height));
        Self::shape(RECT, DVec2::new(x, y), DVec2::new(width, height), thickness, color)
    }

    /// Only the outermost `thickness` pixels of an [`ellipse`](Self::ellipse) or a [`circle`](Self::circle).
    #[must_use]
    pub fn outlined(self, thickness: f64) -> Self {
        let palette = (thickness + 0.5) as u16;
        Self { palette, sprite: if palette == 0 { Self::NOTHING } else { self.sprite }, ..self }
    }

    fn shape(sprite: u32, start: DVec2, size: DVec2, thickness: f64, color: u32) -> Self {
        let is_near = start.abs().cmplt(DVec2::splat(FAR)).all() && size.is_finite();
        let sprite = if is_near { sprite } else { Self::NOTHING };
        let start = Self::at_pixel(sprite, nearest_pixel(start.x), nearest_pixel(start.y));
        start.with_scale(size.x, size.y).with_tint(color).outlined(thickness)
    }
}

/// The part of a very long line whose longer side is within half of [`MAX_SHAPE_SIZE`] of the origin.
fn cut_line(from: DVec2, to: DVec2) -> [DVec2; 2] {
    // An infinite end still gives the line a direction.
    let [from, to] = [from, to].map(|end| end.map(|side| side.clamp(-1e300, 1e300)));
    let step = to - from;
    let long = usize::from(step.y.abs() > step.x.abs());
    let slope = step / step[long];
    let nearer = if from[long].abs() < to[long].abs() { from } else { to };
    let crossing = nearer - slope * nearer[long];
    [from, to].map(|end| (crossing + slope * end[long].clamp(-LONGEST / 2.0, LONGEST / 2.0) + 0.5).floor())
}

/// A shape's record, decoded. Its pixels are counted from the record's position.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    kind: u32,
    size: [i64; 2],
    /// 0 is filled.
    thickness: i64,
}

/// About what expanding a part of a shape takes and gives.
pub(crate) struct Estimate {
    /// Those whose ends are worked out. A thick line's are searched for, and each counts as several. A long upright
    /// side counts as one for each tile that it crosses.
    pub rows: u64,
    pub rectangles: u64,
    pub pixels: u64,
}

impl Shape {
    #[inline]
    pub fn new(info: &SpriteInfo) -> Option<Self> {
        (LINE..=RECT).contains(&info.sprite).then(|| {
            let size = [info.scale_x, info.scale_y].map(|side| f64::from(side).clamp(-LONGEST, LONGEST) as i64);
            Self { kind: info.sprite, size, thickness: info.palette.into() }
        })
    }

    /// A box round the shape when its record is at `x`, `y`.
    pub fn area(&self, [x, y]: [i64; 2]) -> Area {
        let [width, height] = self.size;
        if self.kind != LINE {
            return Area { left: x, top: y, right: x + width, bottom: y + height };
        }
        let (before, after) = (self.thickness / 2, self.thickness - self.thickness / 2);
        let (left, top) = (x + width.min(0) - before, y + height.min(0) - before);
        Area { left, top, right: x + width.max(0) + after, bottom: y + height.max(0) + after }
    }

    /// For a part of its area that has this size.
    pub fn estimate(&self, [width, height]: [u64; 2]) -> Estimate {
        let (thickness, is_upright) = (self.thickness as u64, self.size.contains(&0));
        let (rows, rectangles, length) = match self.kind {
            LINE if thickness > 1 && self.size[0] == 0 => {
                (3 * height.min(2 * thickness), height.min(thickness), height)
            }
            LINE if thickness > 1 => (5 * height, height.min(2 * width), width + height),
            LINE if is_upright => (1 + (width + height) / 16, 1, width.max(height)),
            LINE => (height, width.min(height), width.max(height)),
            RECT => (height.min(2 * thickness + 1) + (width + height) / 8, 4, 2 * (width + height)),
            _ if thickness == 0 => (height, 1 + width.min(height) * 3 / 5, 0),
            _ => (height, 1 + width.min(height) * 6 / 5, 2 * (width + height)),
        };
        let pixels = if thickness == 0 { width * height * 3 / 4 } else { (length * thickness).min(width * height) };
        Estimate { rows, rectangles, pixels }
    }

    /// The definition of each shape, for a pixel within its area.
    pub fn covers(&self, x: i64, y: i64) -> bool {
        self.is_in_body(x, y) && !self.is_in_hole(x, y)
    }

    /// Gives `emit` some rows from the top, each with the pixels covered left of its hole and right of it. They are those
    /// that [`covers`](Self::covers) gives, but with no pixel tried in vain. A row that is the same as the one above may be
    /// left out, and the runs may reach past `columns`.
    pub fn each_row<E>(
        &self,
        rows: Range<i64>,
        columns: Range<i64>,
        emit: &mut dyn FnMut(i64, Range<i64>, Range<i64>) -> Result<(), E>,
    ) -> Result<(), E> {
        let ([width, height], thickness) = (self.size, self.thickness);
        let inner = self.size.map(|side| side - 2 * thickness);
        if self.kind == ELLIPSE {
            return self.each_ellipse_row(rows, inner, emit);
        }
        let alike = match self.kind {
            RECT => thickness..height - thickness,
            _ if width == 0 => height.min(0) + 1..height.max(0),
            _ => 0..0,
        };
        let mut y = rows.start;
        while y < rows.end {
            let [left, right] = match (self.kind, thickness) {
                (RECT, 1..) if alike.contains(&y) => self.centred_runs(width - 1, inner[0] - 1),
                (RECT, _) => [0..width, 0..0],
                (_, 1) => [thin_line_row(self.size, y).unwrap_or(columns.clone()), 0..0],
                _ => [run_through(self.middle(y), columns.clone(), |x| self.is_in_body(x, y)), 0..0],
            };
            emit(y, left, right)?;
            y = if alike.contains(&y) { alike.end } else { y + 1 };
        }
        Ok(())
    }

    fn each_ellipse_row<E>(
        &self,
        rows: Range<i64>,
        inner: [i64; 2],
        emit: &mut dyn FnMut(i64, Range<i64>, Range<i64>) -> Result<(), E>,
    ) -> Result<(), E> {
        // A square root is slow to arrive, so those of many rows are asked for before any is used.
        const AT_ONCE: usize = 64;
        let from_centre = |y: i64| self.doubled_from_centre(0, y)[1];
        for top in rows.clone().step_by(AT_ONCE) {
            let (rows, mut reaches, mut holes) =
                (top..rows.end.min(top + AT_ONCE as i64), [0; AT_ONCE + 2], [-1; AT_ONCE]);
            for (reach, y) in reaches.iter_mut().zip(top - 1..=rows.end) {
                *reach = ellipse_reach(self.size, from_centre(y));
            }
            for ((hole, &[above, own, below]), y) in holes.iter_mut().zip(reaches.array_windows()).zip(rows.clone()) {
                let enclosed = above.min(own - 2).min(below);
                match self.thickness {
                    0 => {}
                    1 => *hole = enclosed,
                    _ => *hole = enclosed.min(ellipse_reach(inner, from_centre(y))),
                }
            }
            for ((y, &body), &hole) in rows.zip(&reaches[1..]).zip(&holes) {
                let [left, right] = self.centred_runs(body, hole);
                emit(y, left, right)?;
            }
        }
        Ok(())
    }

    /// The runs of a row whose body and hole reach so many half pixels from the centre. Less than 0 is none.
    #[inline]
    fn centred_runs(&self, body: i64, hole: i64) -> [Range<i64>; 2] {
        let (start, end) = (|reach| (self.size[0] - 1 - reach) >> 1, |reach| (self.size[0] + 1 + reach) >> 1);
        if hole < 0 { [start(body)..end(body), 0..0] } else { [start(body)..start(hole), end(hole)..end(body)] }
    }

    /// A column that is in a thick line if any of the row is.
    fn middle(&self, y: i64) -> i64 {
        let [width, height] = self.size;
        // The pixel whose middle is nearest to where the line crosses the row's, or to the line's nearer end.
        let odd = self.thickness % 2;
        let doubled_y = (2 * y + 1 - odd).clamp(2 * height.min(0), 2 * height.max(0));
        (width * doubled_y.abs() + odd * height.abs()).checked_div_euclid(2 * height.abs()).unwrap_or(0)
    }

    fn is_in_body(&self, x: i64, y: i64) -> bool {
        match self.kind {
            LINE if self.thickness == 1 => is_on_thin_line(self.size, x, y),
            LINE => is_on_thick_line(self.size, self.thickness, x, y),
            ELLIPSE => is_in_ellipse(self.size, self.doubled_from_centre(x, y)),
            _ => true,
        }
    }

    fn is_in_hole(&self, x: i64, y: i64) -> bool {
        if self.kind == LINE || self.thickness == 0 {
            return false;
        }
        let ([x, y], inner) = (self.doubled_from_centre(x, y), self.size.map(|side| side - 2 * self.thickness));
        if self.kind == RECT {
            return x < inner[0] && y < inner[1];
        }
        // Every pixel beside the outside is kept, so an outline has no gaps, and a thin one no doubled corners.
        let is_enclosed = is_in_ellipse(self.size, [x + 2, y]) && is_in_ellipse(self.size, [x, y + 2]);
        is_enclosed && (self.thickness == 1 || is_in_ellipse(inner, [x, y]))
    }

    fn doubled_from_centre(&self, x: i64, y: i64) -> [i64; 2] {
        [(2 * x + 1 - self.size[0]).abs(), (2 * y + 1 - self.size[1]).abs()]
    }
}

/// Those of `columns` that pass a test which holds on one run of pixels, through `middle` if there are any.
fn run_through(middle: i64, columns: Range<i64>, is_inside: impl Fn(i64) -> bool) -> Range<i64> {
    let middle = middle.min(columns.end - 1).max(columns.start);
    if columns.is_empty() || !is_inside(middle) {
        return 0..0;
    }
    let last_before = |mut outside: i64| {
        let mut inside = middle;
        while inside.abs_diff(outside) > 1 {
            let between = inside.midpoint(outside);
            *(if is_inside(between) { &mut inside } else { &mut outside }) = between;
        }
        inside
    };
    last_before(columns.start - 1)..last_before(columns.end) + 1
}

/// The ellipse is a quarter of a pixel smaller than its box, which rounds off small ones. The two middle rows or
/// columns of an even side count as the very middle, so that it touches all four sides however thin it is.
fn is_in_ellipse([width, height]: [i64; 2], [x, y]: [i64; 2]) -> bool {
    let squared = |offset: i64, side: i64| {
        let even = 1 - side % 2;
        (i128::from(offset * offset - even), i128::from(side * side - side - even))
    };
    let ((x_squared, across), (y_squared, down)) = (squared(x, width), squared(y, height));
    x < width && y < height && x_squared * down + y_squared * across <= across * down
}

/// How many half pixels from the centre a row of an ellipse reaches, or a negative number if the row misses it.
#[inline]
fn ellipse_reach(size @ [width, height]: [i64; 2], y: i64) -> i64 {
    if y >= height || width <= 0 {
        return -1;
    }
    // Floats give a guess that is a pixel out at most, and the exact test settles it.
    let even = 1 - width % 2;
    let squared = |side: i64| (side * side - side - (1 - side % 2)) as f64;
    let rise = if height > 2 { (y * y - (1 - height % 2)) as f64 / squared(height) } else { 0.0 };
    let guess = (squared(width) * (1.0 - rise) + even as f64).max(0.0).sqrt() as i64;
    let mut reach = guess - ((guess ^ even) & 1);
    while is_in_ellipse(size, [reach + 2, y]) {
        reach += 2;
    }
    while reach >= 0 && !is_in_ellipse(size, [reach, y]) {
        reach -= 2;
    }
    reach
}

/// The columns of a row that pass [`is_on_thin_line`], unless the line is level and they all do.
#[inline]
fn thin_line_row([across, down]: [i64; 2], y: i64) -> Option<Range<i64>> {
    let (longer, crossing) = (across.abs().max(down.abs()), 2 * y * across * down.signum());
    let after = |off_line: i64| Some((crossing + off_line).checked_div_euclid(2 * down.abs())? + 1);
    Some(after(-longer)?..after(longer)?)
}

fn is_on_thin_line([across, down]: [i64; 2], x: i64, y: i64) -> bool {
    // Measured the same way from either end, so that a tie falls alike.
    let off_line = 2 * (x * down - y * across) * if (down, across) < (0, 0) { -1 } else { 1 };
    let longer = across.abs().max(down.abs()).max(1);
    (1 - longer..=longer).contains(&off_line)
}

/// Whether the pixel's middle is within half the thickness of the line. An even line runs along pixels' edges.
fn is_on_thick_line(step: [i64; 2], thickness: i64, x: i64, y: i64) -> bool {
    let ([across, down], [x, y]) = (step.map(|side| 2 * side), [x, y].map(|side| 2 * side + 1 - thickness % 2));
    let (along, length_squared) = (x * across + y * down, across * across + down * down);
    if along <= 0 || along >= length_squared {
        let [x, y] = if along <= 0 { [x, y] } else { [x - across, y - down] };
        return x * x + y * y <= thickness * thickness;
    }
    i128::from(x * down - y * across).pow(2) <= i128::from(thickness * thickness) * i128::from(length_squared)
}
