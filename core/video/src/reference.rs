//! The picture's definition: one pixel at a time, back to front, with nothing skipped.

use crate::color::{blend, channels, shade};
use crate::frame::{Source, layer};
use crate::palettes::BUILT_IN_PALETTE;
use crate::placement::{Axis, Bounds, SCREEN, box_size};
use crate::shape::Shape;
use crate::view::{FRACTION, Sight, View};
use crate::{Frame, HEIGHT, Picture, Rgba, SpriteInfo, WIDTH, made};

/// Draws a frame plainly and slowly. Tests hold the [`SoftwareRenderer`](crate::SoftwareRenderer) to this, for frames
/// within [`MAX_EXPANSION`](crate::MAX_EXPANSION).
pub fn render_reference(frame: &Frame) -> Picture {
    let mut picture = Picture::from_fn(|_, _| frame.background);
    let pixels = picture.xrgb_mut();
    each_texel(frame, &mut |pixel, color| pixels[pixel] = blend(color, pixels[pixel]));
    picture
}

/// For each pixel, the translucent blends that show in it. A GPU may be off by 1/255 for each.
pub fn count_blends(frame: &Frame) -> Vec<u8> {
    let mut counts = vec![0u8; WIDTH * HEIGHT];
    each_texel(frame, &mut |pixel, [.., alpha]| match alpha {
        0 => {}
        u8::MAX => counts[pixel] = 0,
        _ => counts[pixel] = counts[pixel].saturating_add(1),
    });
    counts
}

/// Takes a pixel's position in the picture, and a colour that is laid on it.
type Plot<'a> = &'a mut dyn FnMut(usize, Rgba);

fn each_texel(frame: &Frame, plot: Plot) {
    let mut sprites = frame.sprites.to_vec();
    sprites.sort_by_key(layer);
    for info in &sprites {
        let Some(view) = View::new(frame.camera_of(info)) else { continue };
        match made::members(frame.made, info) {
            Some(members) => members.for_each(|(member, centre)| draw(frame, &view, &member, centre, plot)),
            None => draw(frame, &view, info, info.centre(), plot),
        }
    }
}

fn draw(frame: &Frame, view: &View, info: &SpriteInfo, centre: [i64; 2], plot: Plot) {
    let mut paint = |within: Bounds, color_at: &dyn Fn(i32, i32) -> Option<Rgba>| {
        for y in within.top..within.bottom {
            for x in within.left..within.right {
                if let Some(color) = color_at(x, y) {
                    plot(y as usize * WIDTH + x as usize, shade(color, info));
                }
            }
        }
    };
    if let Some(shape) = Shape::new(info) {
        return paint(view.clip, &|x, y| shape_color(view, shape, centre, plane_pixel(view, x, y)?));
    }
    let Some(source) = frame.source(info) else { return };
    if let Sight::Scrolled(scroll) = view.sight {
        let moved = info.centred_on([0, 1].map(|i| centre[i] - scroll[i]));
        let Some(outline) = frame.outline(&moved, SCREEN) else { return };
        if let (Some(within), Some(axes)) = (outline.bounds.within(view.clip), outline.axes(&moved)) {
            paint(within, &|x, y| texel_color(frame, source, axes, x, y));
        }
    } else if let Some(size) = box_size(info, source.size()) {
        paint(view.clip, &|x, y| {
            let pixel = plane_pixel(view, x, y)?;
            // The record lands on a small plane of its own: the repeat of its box that holds the pixel.
            let own_plane = |axis: usize| {
                let (start, length) = view.place(axis, centre[axis], size[axis]);
                let start = pixel[axis] - past(view, axis, start, pixel[axis]);
                let plane = view.cut(axis, start, length);
                let centre = start + i64::from(size[axis] / 2) - plane.start;
                let (size, along) = (plane.end - plane.start, pixel[axis] - plane.start);
                plane.contains(&pixel[axis]).then_some((centre, size as i32, along as i32))
            };
            let (across, down) = (own_plane(0)?, own_plane(1)?);
            let info = info.centred_on([across.0, down.0]);
            let outline = frame.outline(&info, [across.1, down.1])?;
            texel_color(frame, source, outline.axes(&info)?, across.2, down.2)
        });
    }
}

/// The pixel of the layer that a pixel of the screen shows, counted from the view's corner.
fn plane_pixel(view: &View, x: i32, y: i32) -> Option<[i64; 2]> {
    let mapping = match &view.sight {
        Sight::Scrolled(_) => return Some([x - view.clip.left, y - view.clip.top].map(i64::from)),
        Sight::Flat(mapping) => mapping,
        Sight::Rows(rows) => &rows[rows.binary_search_by_key(&y, |row| row.0).ok()?].1,
    };
    Some(mapping.at(x, y).map(|value| (value >> FRACTION).into()))
}

/// How far a pixel is past `start`, or past its last repeat.
fn past(view: &View, axis: usize, start: i64, pixel: i64) -> i64 {
    view.wrap[axis].map_or(pixel - start, |period| (pixel - start).rem_euclid(period))
}

fn shape_color(view: &View, shape: Shape, position: [i64; 2], pixel: [i64; 2]) -> Option<Rgba> {
    let area = shape.area(position);
    let repeat = |axis: usize, start: i64| start + past(view, axis, start, view.corner[axis] + pixel[axis]);
    let (x, y) = (repeat(0, area.left), repeat(1, area.top));
    let is_in_area = (area.left..area.right).contains(&x) && (area.top..area.bottom).contains(&y);
    (is_in_area && shape.covers(x - position[0], y - position[1])).then_some([255; 4])
}

fn texel_color(frame: &Frame, source: Source, [across, down]: [Axis; 2], x: i32, y: i32) -> Option<Rgba> {
    let (column, row) = (across.texel(x, y)?, down.texel(x, y)?);
    let offset = row * source.size()[0] as usize + column;
    Some(match source {
        Source::Art(image, palette) => frame.palettes.color(palette, image.indices()[offset]),
        Source::BuiltIn(image) => BUILT_IN_PALETTE[usize::from(image.indices()[offset]) % BUILT_IN_PALETTE.len()],
        Source::Backdrop(picture) => {
            let [red, green, blue] = channels(picture.pixel(column, row));
            [red, green, blue, 255]
        }
    })
}
