//! The fast renderer against the reference, in every instruction set that this CPU has.

use everett_video::scenes::{Scene, extreme_sprites, extreme_triangles};
use everett_video::{Blend, Group, Image, Picture, SoftwareRenderer, SpriteInfo, WIDTH, font, render_reference};
use fearless_simd::Level;

struct Renderers(Vec<(Level, SoftwareRenderer)>);

/// The instruction sets that this CPU has.
pub fn levels() -> impl Iterator<Item = Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let older = [Some(Level::baseline()), best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)];
    #[cfg(not(target_arch = "x86_64"))]
    let older = [Some(Level::baseline())];
    older.into_iter().flatten().chain([best])
}

impl Renderers {
    fn new() -> Self {
        Self(levels().map(|level| (level, SoftwareRenderer::with_level(level))).collect())
    }

    #[track_caller]
    fn check(&mut self, scene: &Scene, what: impl std::fmt::Debug) {
        let expected = render_reference(&scene.frame());
        for (level, renderer) in &mut self.0 {
            let mut picture = scene.backdrop.clone();
            renderer.render(&scene.frame(), &mut picture);
            assert_eq!(first_difference(&picture, &expected), None, "{level:?} on {what:?}");
        }
    }
}

fn first_difference(a: &Picture, b: &Picture) -> Option<(usize, usize)> {
    a.xrgb().iter().zip(b.xrgb()).position(|(a, b)| a != b).map(|i| (i % WIDTH, i / WIDTH))
}

#[test]
fn random_scenes_equal_the_reference() {
    let mut renderers = Renderers::new();
    for seed in 0..24 {
        let mut scene = Scene::with_varied_art(seed);
        scene.add_random_sprites([5, 40, 400][seed as usize % 3]);
        renderers.check(&scene, seed);
        scene.make_translucent();
        renderers.check(&scene, (seed, "translucent"));
    }
}

#[test]
fn rows_of_small_sprites_of_one_colour_equal_the_reference() {
    let mut renderers = Renderers::new();
    for seed in 0..40 {
        let (mut scene, mut rng) = (Scene::with_varied_art(seed), fastrand::Rng::with_seed(seed));
        // Index 0 is clear and index 1 opaque in the first two palettes only.
        for (palette, alphas) in [[0, 255], [0, 255], [255, 255], [0, 100]].into_iter().enumerate() {
            (0..2).for_each(|index| scene.palettes.colors[16 * palette + index] = [rng.u8(..), 90, 200, alphas[index]]);
        }
        let mut sprites = Vec::from_iter(font::text("aŠy".as_bytes(), 0.0, 0.0, 0).map(|info| info.sprite));
        for _ in 0..12 {
            let [width, height] = [rng.u32(1..=17), rng.u32(1..=17)];
            let indices = Vec::from_iter((0..width * height).map(|_| rng.u8(..2)));
            sprites.push(scene.art.push(Image::new(width, height, &indices, rng.u16(..4) / 3).unwrap()));
        }
        for _ in 0..60 {
            scene.add_random_sprites(rng.usize(..4) / 3);
            let mut info = SpriteInfo::new(0, rng.f64() * 500.0 - 50.0, rng.f64() * 280.0 - 14.0);
            for _ in 0..rng.u8(..60) {
                (info.sprite, info.x) = (*rng.choice(&sprites).unwrap(), info.x + rng.i32(0..9));
                info = match rng.u8(..60) {
                    0 => info.with_tint(rng.u32(..)),
                    1 => info.with_flash(rng.u32(..)),
                    2 => info.with_palette(rng.u16(..4)),
                    3..9 => SpriteInfo { y: info.y + rng.i32(-4..=4), ..info },
                    _ => info,
                };
                let odd = [
                    info.with_alpha(0.5),
                    info.with_angle(1.0),
                    info.with_scale(-1.0, 1.0),
                    info.with_blend(Blend::Add),
                ];
                scene.sprites.push(odd.get(rng.usize(..60)).copied().unwrap_or(info));
            }
        }
        renderers.check(&scene, seed);
    }
}

#[test]
fn crowds_of_small_sprites_that_look_alike_equal_the_reference() {
    let mut renderers = Renderers::new();
    for seed in 0..16 {
        let (mut scene, mut rng) = (Scene::empty(seed), fastrand::Rng::with_seed(seed));
        let mut looks = Vec::new();
        for _ in 0..if seed % 4 == 0 { 400 } else { 12 } {
            let [width, height] = [0; 2].map(|_| (rng.u32(..17) >> rng.u32(..3)) + 1);
            let sprite = scene.add_image(width, height, if rng.bool() { 15 } else { 255 });
            let [x, y] = [0; 2].map(|_| *rng.choice(&[1.0, 1.0, -1.0, 2.0, 3.0, -5.0, 0.6, 1.3]).unwrap());
            let look = SpriteInfo::new(if rng.u8(..8) == 0 { SpriteInfo::SOLID } else { sprite }, 0.0, 0.0);
            let look = SpriteInfo { angle: rng.u16(..4) << 14, ..look.with_scale(x, y) };
            looks.extend([look, look.with_tint(rng.u32(..)), look.with_palette(rng.u16(..9)), look.with_alpha(0.5)]);
        }
        for _ in 0..1500 {
            if seed % 2 == 1 && rng.u8(..50) == 0 {
                let clip = [rng.i16(..200), rng.i16(..100), rng.i16(200..500), rng.i16(100..300)];
                scene.sprites.push(Group { z: 0.0, clip }.prefix(20));
            }
            // Many hang over an edge.
            let [x, y] = [448, 252].map(|side| rng.i32(-18..18) + [0, side, rng.i32(0..side)][rng.usize(..3)]);
            scene.sprites.push(SpriteInfo { x, y, ..*rng.choice(&looks).unwrap() });
        }
        renderers.check(&scene, seed);
        scene.palettes.colors.rotate_left(1);
        renderers.check(&scene, (seed, "in other colours"));
    }
}

#[test]
fn a_frame_with_too_many_translucent_tiles_to_put_aside_equals_the_reference() {
    let mut scene = Scene::with_varied_art(1);
    scene.add_random_sprites(150);
    scene.make_translucent();
    // Each veil is 448 tiles, and faint enough to let the back show.
    let veil = |i: u32| SpriteInfo::rect(0.0, 0.0, 448.0, 252.0, i * 0x03_0507).with_alpha(0.01).with_layer(6);
    scene.sprites.extend((0..150).map(veil));
    Renderers::new().check(&scene, "veils");
}

#[test]
fn a_screen_full_but_for_one_pixel_still_shows_what_is_behind_it() {
    let (mut scene, mut renderers) = (Scene::empty(1), Renderers::new());
    for (x, y) in [(0.0, 0.0), (447.0, 0.0), (0.0, 251.0), (447.0, 251.0), (207.0, 128.0)] {
        let around = [(x - 500.0, -99.0), (x + 1.0, -99.0), (-9.0, y - 500.0), (-9.0, y + 1.0)];
        scene.sprites = vec![SpriteInfo::rect(x, y, 1.0, 1.0, 0xFF0000)];
        scene.sprites.extend(around.map(|(left, top)| SpriteInfo::rect(left, top, 500.0, 500.0, 0xFF)));
        renderers.check(&scene, (x, y));
    }
}

#[test]
fn extreme_values_equal_the_reference() {
    let (mut scene, mut renderers) = (Scene::empty(1), Renderers::new());
    for sprite in [scene.add_image(7, 4, 15), scene.add_image(4096, 3, 255), SpriteInfo::BACKDROP] {
        for info in extreme_sprites(sprite) {
            scene.sprites = vec![info];
            renderers.check(&scene, info);
        }
    }
}

#[test]
fn records_of_random_bits_equal_the_reference() {
    let (mut scene, mut renderers) = (Scene::with_varied_art(2), Renderers::new());
    for round in 0..40 {
        scene.sprites = (0..50).map(|_| scene.random_bits()).collect();
        renderers.check(&scene, round);
    }
}

#[test]
fn triangles_canvases_parts_blends_and_clips_equal_the_reference_through_any_camera() {
    let mut renderers = Renderers::new();
    for seed in 0..30 {
        let mut scene = if seed % 3 == 0 { Scene::with_everything(seed, 0) } else { Scene::with_varied_art(seed) };
        scene.add_random_effects(if seed == 1 { 400 } else { 40 }, seed % 2 == 0);
        renderers.check(&scene, seed);
    }
}

#[test]
fn extreme_triangles_equal_the_reference() {
    let (mut scene, mut renderers) = (Scene::empty(1), Renderers::new());
    for records in extreme_triangles(scene.add_image(7, 4, 15)) {
        scene.sprites = records;
        renderers.check(&scene, &scene.sprites);
    }
}

#[test]
fn triangles_and_prefixes_with_bytes_changed_at_random_equal_the_reference() {
    let (mut renderers, mut rng) = (Renderers::new(), fastrand::Rng::with_seed(1));
    for seed in 0..20 {
        let mut scene = Scene::with_varied_art(seed);
        scene.add_random_effects(20, true);
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut scene.sprites);
        (0..60).for_each(|_| bytes[rng.usize(..bytes.len())] = rng.u8(..));
        renderers.check(&scene, seed);
    }
}
