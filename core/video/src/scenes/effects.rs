//! Scenes with triangles, canvases, parts, blends, `z` and clips.

use super::{EXTREMES, Scene};
use crate::made::{self, Canvas, CanvasMut, Part};
use crate::{Blend, Corner, Group, Item, LAYERS, SpriteInfo, Texture, cut_to_size};

impl Scene {
    /// Keeps a canvas of noise, and returns its sprite number. With `is_translucent` it has every alpha, and otherwise
    /// its pixels are opaque or clear.
    pub fn make_canvas(&mut self, width: u16, height: u16, is_translucent: bool) -> u32 {
        let mut bytes = Canvas::pack(self.made.len() as u64, [width, height]);
        // Runs of one alpha reach the renderers' short cuts.
        for run in CanvasMut::new(&mut bytes).expect("a scene's canvases are valid").pixels.chunks_mut(37) {
            let kind = self.rng.u8(..if is_translucent { 4 } else { 3 });
            for pixel in run {
                self.rng.fill(pixel);
                pixel[3] = [0, 255, if self.rng.bool() { 0 } else { 255 }, pixel[3]][usize::from(kind)];
            }
        }
        self.made.push(bytes);
        made::image(self.made.len() as u32 - 1)
    }

    /// Keeps a part of a sprite, and returns its sprite number.
    pub fn make_part(&mut self, sprite: u32, origin: [u32; 2], size: [u32; 2]) -> u32 {
        self.made.push(Part { sprite, origin, size }.pack().to_vec());
        made::image(self.made.len() as u32 - 1)
    }

    /// Adds draws of every kind, with a `z` or a clip on some. Unless `is_translucent`, a GPU blends them exactly.
    pub fn add_random_effects(&mut self, count: usize, is_translucent: bool) {
        for _ in 0..count {
            let mut item = self.random_item(is_translucent);
            if self.rng.u8(..10) == 0 {
                let mut members = Vec::new();
                (0..3).for_each(|_| self.random_item(is_translucent).write(&mut members));
                let batch = SpriteInfo::new(self.make_batch(&members), self.rng.i8(..).into(), self.rng.i8(..).into());
                item = Item { info: batch.with_blend(item.info.blend()), ..item };
            }
            let rng = &mut self.rng;
            item.info = item.info.with_layer(rng.u8(..LAYERS as u8));
            item.group.z = [0.0, -0.0, f32::NAN, f32::INFINITY, rng.i8(-2..3).into(), rng.f32() - 0.5][rng.usize(..6)];
            if rng.u8(..4) == 0 {
                item.group.clip = [rng.i16(-20..250), rng.i16(-20..150), rng.i16(100..500), rng.i16(60..300)];
            }
            item.write(&mut self.sprites);
        }
    }

    fn random_item(&mut self, is_translucent: bool) -> Item {
        let (mut info, mut texture) = (self.random_member(), None);
        match self.rng.u8(..6) {
            0 => info = SpriteInfo { sprite: self.random_picture(is_translucent), ..self.random_sprite() },
            1 | 2 => info = self.random_triangle(),
            3 | 4 => {
                let (reach, is_flat) = ([3.0, 40.0, 700.0][self.rng.usize(..3)], self.rng.bool());
                let uv = [(); 3].map(|()| [(); 2].map(|()| (self.rng.f32() - 0.3) * reach));
                let depths = [(); 3].map(|()| if is_flat { 1.0 } else { 0.01 + self.rng.f32() });
                info = self.random_triangle();
                texture = Some(Texture { sprite: self.random_picture(is_translucent), uv, depths });
            }
            _ => {}
        }
        let blend = Blend::ALL[self.rng.usize(..8).saturating_sub(4)];
        if is_translucent && self.rng.bool() {
            info.alpha = self.rng.u8(..);
        }
        let blend = if blend == Blend::Multiply && !is_translucent { Blend::Add } else { blend };
        Item { info: info.with_blend(blend), group: Group::PLAIN, texture }
    }

    /// An image, a canvas, or a part of either.
    fn random_picture(&mut self, is_translucent: bool) -> u32 {
        let (whole, size) = if self.rng.u8(..3) == 0 {
            let size = [self.rng.u16(1..90), self.rng.u16(1..60)];
            (self.make_canvas(size[0], size[1], is_translucent), size.map(u32::from))
        } else {
            let number = self.rng.u32(..self.art.len() as u32);
            (number, self.art.get(number).map_or([1; 2], |image| [image.width(), image.height()]))
        };
        let origin = size.map(|side| self.rng.u32(..side));
        let size = [0, 1].map(|i| self.rng.u32(1..=size[i] - origin[i]));
        if self.rng.bool() { whole } else { self.make_part(whole, origin, size) }
    }

    fn random_triangle(&mut self) -> SpriteInfo {
        let rng = &mut self.rng;
        let (centre, reach) = ([rng.f64() * 448.0, rng.f64() * 252.0], [6.0, 50.0, 50.0, 300.0][rng.usize(..4)]);
        // Corners on the grid of half pixels put many pixels' centres exactly on an edge.
        let grid = [1.0, 2.0, 1000.0][rng.usize(..3)];
        let corners = [(); 3].map(|()| centre.map(|side| ((side + (rng.f64() - 0.5) * reach) * grid).round() / grid));
        SpriteInfo::triangle(corners, rng.u32(..)).with_flash(if rng.bool() { rng.u32(..) & 0x3F_3F3F } else { 0 })
    }
}

/// Lists of records, each for a triangle whose corners, texture or depths are negative, tiny, huge, infinite or NaN.
pub fn extreme_triangles(sprite: u32) -> Vec<Vec<SpriteInfo>> {
    let plain = [[20.0, 10.0], [400.0, 90.0], [150.0, 240.0]];
    let sweep = |value: f64| {
        [
            ([[value, 100.0], plain[1], plain[2]], 30.0, 2.0),
            ([[-value, -value], [value, -value / 3.0], [200.0, value]], 300.0, 5.0),
            ([[-value, 99.0], [value, 101.0], [200.0, 103.0]], 9.0, 1.0),
            ([[value, value], [value, value], plain[0]], 9.0, 1.0),
            (plain, value, 3.0),
            (plain, 50.0, value),
        ]
    };
    let records = |(positions, span, depth): ([[f64; 2]; 3], f64, f64)| {
        let corner = |i: usize| Corner {
            position: positions[i],
            uv: [[0.0, 0.0], [span, 0.0], [0.0, span]][i],
            depth: [1.0, depth, 1.0][i],
        };
        let mut records = Vec::new();
        for corners in cut_to_size([0, 1, 2].map(corner), [224.0, 126.0]) {
            let (uv, depths) = (corners.map(|it| it.uv.map(|side| side as f32)), corners.map(|it| it.depth as f32));
            records.extend(Texture { sprite, uv, depths }.prefixes());
            records.push(SpriteInfo::triangle(corners.map(|corner| corner.position), 0xFF_FFFF));
        }
        records
    };
    EXTREMES.into_iter().chain([1.3e5]).flat_map(|size| [size, -size]).flat_map(sweep).map(records).collect()
}
