//! Seeded scenes that exercise every part of a renderer, for tests and benchmarks.

mod effects;

use std::f64::consts::{FRAC_PI_2, TAU};

use fastrand::Rng;

pub use self::effects::extreme_triangles;
use crate::{
    Art, Frame, HEIGHT, Image, LAYERS, Layer, Made, PALETTE_COUNT, PALETTE_SIZE, PLAIN_LAYERS, Palettes, Picture,
    SpriteInfo, WIDTH, font, made,
};

const EXTREMES: [f64; 13] =
    [0.0, 5e-324, 1e-9, 0.03, 1.0, 447.5, 3e4, 1e6, 2.2e9, 1e19, f64::MAX, f64::INFINITY, f64::NAN];

/// The parts of a [`Frame`], owned.
pub struct Scene {
    /// The colour behind the sprites.
    pub background: u32,
    /// The records.
    pub sprites: Vec<SpriteInfo>,
    /// Random colours. Every palette starts with a clear one, and the rest are opaque.
    pub palettes: Box<Palettes>,
    /// The images.
    pub art: Art,
    /// A pattern in which no two neighbours are alike.
    pub backdrop: Picture,
    /// The layers' settings.
    pub layers: [Layer; LAYERS],
    /// The bytes of made images and batches, by number.
    pub made: Vec<Vec<u8>>,
    rng: Rng,
}

impl Made for Scene {
    fn get(&self, number: u32) -> Option<&[u8]> {
        self.made.get(number as usize).map(Vec::as_slice)
    }
}

impl Scene {
    /// A scene with no art and no records.
    pub fn empty(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let mut palettes = Palettes::new();
        for (index, color) in palettes.colors.iter_mut().enumerate() {
            *color = [rng.u8(..), rng.u8(..), rng.u8(..), if index % PALETTE_SIZE == 0 { 0 } else { 255 }];
        }
        let backdrop = Picture::from_fn(|x, y| (x * 0x01_0307 + y * 0x05_0100) as u32);
        Self {
            background: rng.u32(..1 << 24),
            sprites: Vec::new(),
            palettes,
            art: Art::new(),
            backdrop,
            layers: PLAIN_LAYERS,
            made: Vec::new(),
            rng,
        }
    }

    /// A scene with art of many sizes, with few colours and with many, and no records.
    pub fn with_varied_art(seed: u64) -> Self {
        let mut scene = Self::empty(seed);
        for (width, height) in [(1, 1), (16, 16), (1, 40), (33, 2), (4096, 3), (300, 200)] {
            scene.add_image(width, height, 15);
        }
        for highest_index in [1, 3, 15, 15, 15, 16, 40, 255] {
            let (width, height) = (scene.rng.u32(1..50), scene.rng.u32(1..50));
            scene.add_image(width, height, highest_index);
        }
        scene
    }

    /// Adds an image of noise, and returns its sprite number.
    pub fn add_image(&mut self, width: u32, height: u32, highest_index: u8) -> u32 {
        let mut indices = vec![0; (width * height) as usize];
        self.rng.fill(&mut indices);
        for index in &mut indices {
            *index = ((u16::from(*index) * (u16::from(highest_index) + 1)) >> 8) as u8;
        }
        let palette = self.rng.u16(..PALETTE_COUNT as u16);
        self.art.push(Image::new(width, height, &indices, palette).expect("a scene's images are valid"))
    }

    /// Keeps an image as one made at run time, and returns its sprite number.
    pub fn make_image(&mut self, width: u32, height: u32, indices: &[u8], palette: u16) -> u32 {
        self.made.push(made::pack_image(width, height, indices, palette).expect("a scene's images are valid"));
        made::image(self.made.len() as u32 - 1)
    }

    /// Keeps a batch, and returns its sprite number.
    pub fn make_batch(&mut self, members: &[SpriteInfo]) -> u32 {
        self.made.push(bytemuck::cast_slice(members).to_vec());
        made::batch(self.made.len() as u32 - 1)
    }

    /// A scene of opaque sprites, shapes, made images and batches, on layers seen in every way.
    pub fn with_everything(seed: u64, count: usize) -> Self {
        let mut scene = Self::with_varied_art(seed);
        for number in 0..LAYERS {
            scene.layers[number] = scene.random_layer();
        }
        for _ in 0..count {
            let info = if scene.rng.u8(..10) == 0 {
                let members = [(); 3].map(|()| scene.random_member());
                let (x, y) = (scene.rng.i8(..).into(), scene.rng.i8(..).into());
                SpriteInfo::new(scene.make_batch(&members), x, y).with_tint(scene.rng.u32(..))
            } else {
                scene.random_member()
            };
            scene.sprites.push(info.with_layer(scene.rng.u8(..8)));
        }
        scene
    }

    /// A layer of random bits, of which some fields are often tamed.
    pub fn layer_of_random_bits(&mut self) -> Layer {
        let (mut layer, tame) = (Layer::PLAIN, self.random_layer());
        let fields = bytemuck::bytes_of_mut(&mut layer).chunks_mut(4).zip(bytemuck::bytes_of(&tame).chunks(4));
        for (field, tame) in fields {
            if self.rng.u8(..3) == 0 { self.rng.fill(field) } else { field.copy_from_slice(tame) }
        }
        layer
    }

    /// Adds opaque records of every kind, some of them partly or wholly off the screen.
    pub fn add_random_sprites(&mut self, count: usize) {
        for _ in 0..count {
            let info = self.random_sprite();
            self.sprites.push(info);
        }
    }

    /// Makes about a third of the records translucent, and a colour in every other palette.
    pub fn make_translucent(&mut self) {
        for info in &mut self.sprites {
            info.alpha = if self.rng.u8(..3) == 0 { self.rng.u8(..) } else { 255 };
        }
        for palettes in self.palettes.colors.chunks_mut(2 * PALETTE_SIZE) {
            palettes[usize::from(self.rng.u8(..16))][3] = self.rng.u8(..);
        }
    }

    /// A record of random bits. Some fields are sometimes tamed, or it would hardly ever show anything.
    pub fn random_bits(&mut self) -> SpriteInfo {
        let mut info = <SpriteInfo as bytemuck::Zeroable>::zeroed();
        self.rng.fill(bytemuck::bytes_of_mut(&mut info));
        let tame = self.random_sprite();
        if self.rng.u8(..8) > 0 {
            info.sprite = tame.sprite;
            (info.x, info.y) = (info.x >> self.rng.u32(8..24), info.y >> self.rng.u32(8..24));
        }
        if self.rng.bool() {
            info.scale_x = tame.scale_x;
        }
        info
    }

    /// The scene as a renderer takes it.
    pub fn frame(&self) -> Frame<'_> {
        let Self { background, sprites, palettes, art, backdrop, .. } = self;
        Frame {
            background: *background,
            sprites,
            palettes,
            art,
            backdrop: Some(backdrop),
            layers: &self.layers,
            made: self,
        }
    }

    fn random_layer(&mut self) -> Layer {
        let [x, y, a, b, c, d] = [(); 6].map(|()| self.rng.f64() * 2.0 - 1.0);
        let (rng, mut layer) = (&mut self.rng, Layer::PLAIN);
        if rng.bool() {
            layer = layer.with_scroll(x * 150.0, y * 150.0);
        }
        layer = match rng.u8(..8) {
            0 => layer.with_scale(rng.i8(-3..=3).into(), rng.i8(-3..=3).into()),
            1 => layer.with_scale(a * 3.0, b * 3.0),
            2 => layer.with_scale(a * 0.3, a * 0.3),
            _ => layer,
        };
        layer = match rng.u8(..8) {
            0 => layer.with_angle(f64::from(rng.i8(..)) * FRAC_PI_2),
            1 | 2 => layer.with_angle(rng.f64() * TAU),
            _ => layer,
        };
        if rng.u8(..3) == 0 {
            let [width, height] = [(); 2].map(|()| [0, rng.u32(1..60), rng.u32(60..900), 512][rng.usize(..4)]);
            layer = layer.with_wrap(width, height);
        }
        if rng.u8(..4) == 0 {
            layer = layer.with_clip(rng.f64() * 200.0 - 20.0, rng.f64() * 100.0 - 20.0, 300.0 + x * 99.0, 170.0);
        }
        if rng.u8(..4) == 0 {
            layer = layer.with_perspective(126.0 + c * 140.0, 0.3 + rng.f64() * 2.0, d * 80.0);
        }
        layer
    }

    /// A sprite, a made image or a shape.
    fn random_member(&mut self) -> SpriteInfo {
        let info = self.random_sprite();
        let rng = &mut self.rng;
        let (x, y, color) = (info.x.into(), info.y.into(), rng.u32(..));
        let [width, height, thickness] = [200.0, 200.0, 9.0].map(|most| rng.f64() * rng.f64() * most + 0.5);
        match rng.u8(..12) {
            0 | 1 => SpriteInfo::line([x, y], [x + width - 50.0, y + height - 50.0], thickness, color),
            2 => SpriteInfo::ellipse(x, y, width, height, color),
            3 => SpriteInfo::ellipse(x, y, width, height, color).outlined(thickness),
            4 => SpriteInfo::rect_outline(x, y, width, height, thickness, color),
            5 | 6 => {
                let (width, height, highest) = (rng.u32(1..30), rng.u32(1..30), if rng.bool() { 15 } else { 255 });
                let indices: Vec<u8> = (0..width * height).map(|_| rng.u8(..=highest)).collect();
                let info = if info.sprite == SpriteInfo::SOLID { info.with_scale(1.0, 1.0) } else { info };
                SpriteInfo { sprite: self.make_image(width, height, &indices, 7), ..info }
            }
            _ => info,
        }
    }

    fn random_sprite(&mut self) -> SpriteInfo {
        let rng = &mut self.rng;
        let (x, y) = (rng.f64() * (WIDTH + 80) as f64 - 40.0, rng.f64() * (HEIGHT + 80) as f64 - 40.0);
        let mut info = match rng.u8(..40) {
            0 => SpriteInfo::new(SpriteInfo::BACKDROP, x, y).with_scale(rng.f64() * 0.4, rng.f64() * 0.4),
            1..4 => SpriteInfo::rect(x, y, rng.f64() * 60.0, rng.f64() * 60.0, rng.u32(..)),
            4..8 => font::text(&[rng.u8(b'!'..)], x, y, rng.u32(..)).next().expect("the character is not blank"),
            _ => SpriteInfo::new(rng.u32(..self.art.len() as u32), x, y),
        };
        let mut scale = |scale: f32| match rng.u8(..8) {
            0 => -scale,
            1 => scale * f32::from(rng.i8(-4..=4)),
            2 => scale * (rng.f32() * 6.0 - 3.0),
            _ => scale,
        };
        (info.scale_x, info.scale_y) = (scale(info.scale_x), scale(info.scale_y));
        info = match rng.u8(..6) {
            0 => info.with_angle(f64::from(rng.i8(..)) * FRAC_PI_2),
            1 | 2 => info.with_angle(rng.f64() * TAU),
            _ => info,
        };
        info = match rng.u8(..8) {
            0 => info.with_tint(rng.u32(..)),
            1 => info.with_flash(rng.u32(..)),
            2 => info.with_tint(rng.u32(..)).with_flash(rng.u32(..) & 0x3F_3F3F),
            3 => info.with_palette(rng.u16(..PALETTE_COUNT as u16)),
            4 => info.with_palette(PALETTE_COUNT as u16 - 1),
            _ => info,
        };
        info.with_layer(rng.u8(..8))
    }
}

/// Records of one sprite whose position, angle, scale or pivot is negative, tiny, huge, infinite or NaN.
pub fn extreme_sprites(sprite: u32) -> Vec<SpriteInfo> {
    let plain = SpriteInfo::new(sprite, 200.0, 100.0);
    let sweep = |value: f64| {
        [
            SpriteInfo::new(sprite, value, 100.0),
            SpriteInfo::new(sprite, value, -value).with_scale(value, 1e9).with_angle(0.8),
            plain.with_angle(value).with_scale(3.0, 2.0),
            plain.with_scale(value, value),
            plain.with_scale(value, 1.0).with_angle(2.0),
            plain.with_scale(0.1, value).with_angle(FRAC_PI_2),
            plain.with_scale(value, 2.0).with_angle(1e-4).with_pivot(0.49, value),
            plain.with_scale(value, value).with_angle(4.0).with_pivot(0.5, -0.5),
            SpriteInfo::rect(-value, 50.0, 2.0 * value, value, 0xFF8000),
        ]
    };
    EXTREMES.into_iter().flat_map(|size| [size, -size]).flat_map(sweep).collect()
}

/// Shapes whose ends, size or thickness are negative, tiny, huge, infinite or NaN.
pub fn extreme_shapes() -> Vec<SpriteInfo> {
    let sweep = |value: f64| {
        [
            SpriteInfo::line([200.0, 100.0], [value, value / 3.0], 1.0, 0xFF8000),
            SpriteInfo::line([-value, 50.0], [value, 200.0], 4.0, 0xFF8000),
            SpriteInfo::line([9.0, 9.0], [99.0, 50.0], value, 0xFF8000),
            SpriteInfo::circle(200.0, 100.0 + value, value, 0xFF8000).outlined(3.0),
            SpriteInfo::ellipse(-value, 50.0, 2.0 * value, 90.0, 0xFF8000),
            SpriteInfo::rect_outline(20.0, 30.0, value, value, 2.0, 0xFF8000),
        ]
    };
    EXTREMES.into_iter().flat_map(|size| [size, -size]).flat_map(sweep).collect()
}

/// Layers with one setting that is negative, tiny, huge, infinite or NaN.
pub fn extreme_layers() -> Vec<Layer> {
    let (turned, floor) = (Layer::PLAIN.with_angle(0.4), Layer::PLAIN.with_perspective(60.0, 1.5, 30.0));
    let sweep = |value: f64| {
        [
            turned.with_scroll(value, -value).with_wrap(300, 200),
            turned.with_scale(value, value),
            floor.with_scale(value, 1.0).with_angle(value).with_wrap(value as u32, 0),
            turned.with_perspective(value, 1.5, 30.0),
            turned.with_perspective(60.0, value, 30.0),
            turned.with_perspective(60.0, 1.5, value).with_wrap(256, 256),
            Layer::PLAIN.with_clip(-value, 20.0, 2.0 * value, value),
        ]
    };
    EXTREMES.into_iter().flat_map(|size| [size, -size]).flat_map(sweep).collect()
}
