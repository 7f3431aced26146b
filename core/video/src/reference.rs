//! The picture's definition: one pixel at a time, back to front, with nothing skipped.

use crate::color::{blend, channels, composite, from_channels, shade};
use crate::made::Canvas;
use crate::placement::{Axis, Bounds, box_size};
use crate::shape::Shape;
use crate::source::Source;
use crate::stage::Target;
use crate::triangle::Triangle;
use crate::view::{FRACTION, Sight, View};
use crate::{Area, Blend, Frame, HEIGHT, Item, Picture, Rgba, SpriteInfo, WIDTH, items, made};

/// Draws a frame plainly and slowly. Tests hold the [`SoftwareRenderer`](crate::SoftwareRenderer) to this, for frames
/// within [`MAX_EXPANSION`](crate::MAX_EXPANSION).
pub fn render_reference(frame: &Frame) -> Picture {
    let mut picture = Picture::from_fn(|_, _| frame.background);
    let pixels = picture.xrgb_mut();
    each_texel(frame, Target::Screen, &mut |pixel, mode, color| {
        pixels[pixel] = from_channels(blend(mode, color, channels(pixels[pixel])));
    });
    picture
}

/// A canvas's pixels once a frame's records are drawn on it. Tests hold the [`CanvasPainter`](crate::CanvasPainter) to
/// this.
pub fn paint_reference(frame: &Frame, canvas: Canvas) -> Vec<Rgba> {
    let mut pixels = canvas.pixels.to_vec();
    each_texel(frame, Target::of(canvas), &mut |pixel, mode, color| {
        pixels[pixel] = composite(mode, color, pixels[pixel]);
    });
    pixels
}

/// For each pixel, the blends that show in it. A GPU may be off by 1/255 for each.
pub fn count_blends(frame: &Frame) -> Vec<u8> {
    let mut counts = vec![0u8; WIDTH * HEIGHT];
    each_texel(frame, Target::Screen, &mut |pixel, mode, [.., alpha]| match (mode, alpha) {
        (_, 0) | (Blend::Add, _) => {}
        (Blend::Normal | Blend::Erase, u8::MAX) => counts[pixel] = 0,
        _ => counts[pixel] = counts[pixel].saturating_add(1),
    });
    counts
}

/// Takes a pixel's position in the picture, and a colour that is laid on it.
type Plot<'a> = &'a mut dyn FnMut(usize, Blend, Rgba);

/// The same, after the position among the frame's records of the one that the colour comes from.
type Trace<'a> = &'a mut dyn FnMut(usize, usize, Blend, Rgba);

/// Reports each colour that is laid on the pixels between a left, a top, a right and a bottom, back to front: the
/// position of its record in the frame, that of its pixel in the picture, and how it is blended.
pub fn trace_reference(frame: &Frame, area: [usize; 4], trace: Trace) {
    let [left, top, right, bottom] = area.map(|edge| edge.min(WIDTH) as i32);
    each_texel_within(frame, Target::Screen, Bounds { left, top, right, bottom }, trace);
}

fn each_texel(frame: &Frame, target: Target, plot: Plot) {
    let everywhere = Bounds { left: 0, top: 0, right: i32::MAX, bottom: i32::MAX };
    each_texel_within(frame, target, everywhere, &mut |_, pixel, mode, color| plot(pixel, mode, color));
}

fn each_texel_within(frame: &Frame, target: Target, area: Bounds, trace: Trace) {
    let positions =
        frame.sprites.iter().enumerate().filter(|(_, info)| !info.is_prefix()).map(|(position, _)| position);
    let mut items = Vec::from_iter(positions.zip(items(frame.sprites.iter().copied())));
    items.sort_by_key(|(_, item)| item.rank());
    for (position, item) in &items {
        let Some(view) = target.view(frame, &item.info) else { continue };
        let Some(clip) = view.clip.within(item.group.bounds()).and_then(|clip| clip.within(area)) else { continue };
        let plot: Plot = &mut |pixel, mode, color| trace(*position, pixel, mode, color);
        match made::members(frame.made, &item.info) {
            Some(members) => members.for_each(|(member, centre)| draw(frame, (&view, clip), &member, centre, plot)),
            None => draw(frame, (&view, clip), item, item.info.centre(), plot),
        }
    }
}

fn draw(frame: &Frame, (view, clip): (&View, Bounds), item: &Item, centre: [i64; 2], plot: Plot) {
    let info = &item.info;
    let mut paint = |within: Bounds, color_at: &dyn Fn(i32, i32) -> Option<Rgba>| {
        for y in within.top..within.bottom {
            for x in within.left..within.right {
                if let Some(color) = color_at(x, y) {
                    plot((y * view.target[0] + x) as usize, info.blend(), shade(color, info));
                }
            }
        }
    };
    if let Some(shape) = Shape::new(info) {
        return paint(clip, &|x, y| {
            let [x, y] = pixel_of_area(view, shape.area([0; 2]), centre, plane_pixel(view, x, y)?)?;
            shape.covers(x, y).then_some([255; 4])
        });
    } else if let Some(triangle) = Triangle::new(info) {
        let Some(area) = triangle.area() else { return };
        let texture = item.texture.map(|it| frame.texture_map(&triangle, &it).zip(frame.texture_source(it.sprite)));
        return paint(clip, &|x, y| {
            let [x, y] = pixel_of_area(view, area, centre, plane_pixel(view, x, y)?)?;
            match texture {
                _ if !triangle.covers(x, y) => None,
                Some(texture) => {
                    texture.map(|(map, source)| source.color(frame.palettes, map.texel(x as i32, y as i32)))
                }
                None => Some([255; 4]),
            }
        });
    }
    let Some(source) = frame.source(info) else { return };
    if let Sight::Scrolled(scroll) = view.sight {
        let moved = info.centred_on([0, 1].map(|i| centre[i] - scroll[i]));
        let Some(outline) = frame.outline(&moved, view.target) else { return };
        if let (Some(within), Some(axes)) = (outline.bounds.within(clip), outline.axes(&moved)) {
            paint(within, &|x, y| texel_color(frame, source, axes, x, y));
        }
    } else if let Some(size) = box_size(info, source.size) {
        paint(clip, &|x, y| {
            let (info, plane, [x, y]) = on_own_plane(view, info, (centre, size), plane_pixel(view, x, y)?)?;
            texel_color(frame, source, frame.outline(&info, plane)?.axes(&info)?, x, y)
        });
    }
}

/// A record lands on a small plane of its own: the repeat of its box that holds the pixel. Gives the record on that
/// plane, the plane's size, and the pixel on it.
fn on_own_plane(
    view: &View,
    info: &SpriteInfo,
    (centre, size): ([i64; 2], [u32; 2]),
    pixel: [i64; 2],
) -> Option<(SpriteInfo, [i32; 2], [i32; 2])> {
    let along = |axis: usize| {
        let (start, length) = view.place(axis, centre[axis], size[axis]);
        let start = pixel[axis] - past(view, axis, start, pixel[axis]);
        let plane = view.cut(axis, start, length);
        let centre = start + i64::from(size[axis] / 2) - plane.start;
        let (size, along) = (plane.end - plane.start, pixel[axis] - plane.start);
        plane.contains(&pixel[axis]).then_some((centre, size as i32, along as i32))
    };
    let (across, down) = (along(0)?, along(1)?);
    Some((info.centred_on([across.0, down.0]), [across.1, down.1], [across.2, down.2]))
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

/// Which pixel of an area a pixel of the view shows, if any. Both that and the area count from a record's position.
fn pixel_of_area(view: &View, area: Area, position: [i64; 2], pixel: [i64; 2]) -> Option<[i64; 2]> {
    let repeat =
        |axis: usize, start: i64| start + past(view, axis, position[axis] + start, view.corner[axis] + pixel[axis]);
    let (x, y) = (repeat(0, area.left), repeat(1, area.top));
    ((area.left..area.right).contains(&x) && (area.top..area.bottom).contains(&y)).then_some([x, y])
}

fn texel_color(frame: &Frame, source: Source, [across, down]: [Axis; 2], x: i32, y: i32) -> Option<Rgba> {
    Some(source.color(frame.palettes, [across.texel(x, y)?, down.texel(x, y)?]))
}
