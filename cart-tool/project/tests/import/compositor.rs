//! Draws a cart's map by the recipe in `everett_cart::map`, one pixel at a time.

use everett_cart::map::{Cell, Content, Layer, Map, Placement};
use everett_cart::{Cart, Color};

/// What a screen of this size shows when the map's origin is at `position` on it, over black.
pub fn draw(cart: &Cart, map: &Map, position: [f64; 2], screen: [u32; 2], ms: u64) -> Vec<Color> {
    let mut pixels = vec![[0, 0, 0, 255]; (screen[0] * screen[1]) as usize];
    for layer in map.layers.iter().filter(|layer| layer.visible) {
        let origin = map.layer_origin(layer, position, screen);
        let mut placements = Vec::new();
        match &layer.content {
            Content::Group => {}
            Content::Picture(picture) => placements.extend(cart.place_picture(*picture, origin, screen)),
            Content::Objects(objects) => {
                placements.extend(objects.iter().filter(|it| it.visible).filter_map(|it| cart.place_object(it, ms)));
            }
            Content::Grid(grid) => {
                let [columns, rows] = grid.visible(origin, screen);
                let (columns, rows) = (ordered(columns, map.right_to_left), ordered(rows, map.bottom_up));
                for plane in &grid.planes {
                    let cells = rows.iter().flat_map(|&row| columns.iter().map(move |&column| [column, row]));
                    placements
                        .extend(cells.filter_map(|at| cart.place_cell(grid, at, Cell(plane.get(at[0], at[1])), ms)));
                }
            }
        }
        placements.into_iter().for_each(|placement| paint(cart, layer, placement, origin, screen, &mut pixels));
    }
    pixels
}

fn ordered(range: std::ops::Range<i32>, backwards: bool) -> Vec<i32> {
    if backwards { range.rev().collect() } else { range.collect() }
}

fn paint(cart: &Cart, layer: &Layer, sprite: Placement, origin: [i32; 2], screen: [u32; 2], pixels: &mut [Color]) {
    let image = &cart.unnamed_images[sprite.image as usize];
    let colors = cart.palettes[image.palette.into()..].as_flattened();
    let texels = [image.width, image.height].map(f64::from);
    let mut size = [0, 1].map(|axis| (texels[axis] * sprite.scale[axis].abs()).round());
    let (sin, cos) = sprite.angle.sin_cos();
    if sin.abs() > cos.abs() {
        size.reverse();
    }
    let middle = [0, 1].map(|axis| f64::from(origin[axis]) + sprite.center[axis] + size[axis] % 2.0 / 2.0);
    let reach = size[0] + size[1];
    let [xs, ys] = [0, 1].map(|axis| (middle[axis] - reach) as u32..((middle[axis] + reach) as u32).min(screen[axis]));
    for (x, y) in ys.flat_map(|y| xs.clone().map(move |x| (x, y))) {
        let (right, down) = (f64::from(x) + 0.5 - middle[0], f64::from(y) + 0.5 - middle[1]);
        let along = [right * cos + down * sin, down * cos - right * sin];
        let [u, v] = [0, 1].map(|axis| (along[axis] / sprite.scale[axis] + texels[axis] / 2.0).floor());
        if (0.0..texels[0]).contains(&u) && (0.0..texels[1]).contains(&v) {
            let color = colors[usize::from(image.texels[(v * texels[0] + u) as usize])];
            let alpha = f64::from(color[3]) / 255.0 * layer.opacity * sprite.opacity;
            let pixel = &mut pixels[(y * screen[0] + x) as usize];
            for channel in 0..3 {
                let tinted = f64::from(color[channel]) * f64::from(layer.tint[channel]) / 255.0;
                pixel[channel] = (tinted * alpha + f64::from(pixel[channel]) * (1.0 - alpha)).round() as u8;
            }
        }
    }
}
