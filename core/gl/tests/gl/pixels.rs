use everett_video::scenes::{Scene, extreme_layers, extreme_sprites};
use everett_video::{Art, Image, Layer, SpriteInfo, count_blends};

use crate::Renderers;

#[test]
fn random_opaque_scenes_are_equal() {
    let mut renderers = Renderers::new();
    for seed in 0..40 {
        let mut scene = Scene::with_varied_art(seed);
        scene.add_random_sprites([10, 60, 200, 2000][seed as usize % 4]);
        assert_eq!(renderers.check(&scene, seed).draw_calls, 1);
    }
}

#[test]
fn crowds_that_are_culled_and_trimmed_are_equal() {
    let (mut scene, mut renderers) = (Scene::empty(1), Renderers::new());
    let sprites = [scene.add_image(16, 16, 15), scene.add_image(3, 21, 255), SpriteInfo::SOLID];
    for (scale, turn) in [(1.0, 0.0), (-2.3, 0.0), (1.0, 0.7), (3.0, std::f64::consts::FRAC_PI_2)] {
        let place = |i: u32| SpriteInfo::new(sprites[i as usize % 3], f64::from(i * 37 % 449), f64::from(i * 91 % 257));
        let vary = |i: u32| place(i).with_scale(scale, 1.5).with_angle(turn * f64::from(i));
        scene.sprites = (0..6000).map(vary).collect();
        assert!(renderers.check(&scene, (scale, turn)).instance_bytes < 32 * 6000);
    }
}

#[test]
fn translucent_scenes_differ_by_at_most_one_for_each_blend() {
    let mut renderers = Renderers::new();
    for seed in 0..8 {
        let mut scene = Scene::with_varied_art(seed);
        scene.add_random_sprites(if seed == 0 { 600 } else { 60 });
        scene.make_translucent();
        let blends = count_blends(&scene.frame());
        assert!(!renderers.check_within(&scene, |pixel| blends[pixel], seed).drawn_in_software);
    }
}

#[test]
fn one_blend_at_any_alpha_is_within_one() {
    let (mut scene, mut renderers) = (Scene::empty(1), Renderers::new());
    for color in [0x00_FF_80, 0x01_FE_7F, 0x35_A9_D2] {
        let stripe = |x: u8| SpriteInfo { alpha: x, ..SpriteInfo::rect(x.into(), 0.0, 1.0, 252.0, color) };
        scene.sprites = [SpriteInfo::backdrop()].into_iter().chain((0..=255).map(stripe)).collect();
        renderers.check_within(&scene, |_| 1, color);
    }
}

#[test]
fn every_tint_of_every_byte_is_equal() {
    let mut scene = Scene::empty(1);
    for (byte, color) in (0..=255).zip(&mut scene.palettes.colors) {
        *color = [byte, byte, byte, 255];
    }
    let ramp = scene.art.push(Image::new(256, 1, &(0..=255).collect::<Vec<_>>(), 0).unwrap());
    let row = |y: u8| SpriteInfo { tint: [y, y + 85, y + 170], ..SpriteInfo::new(ramp, 128.0, y.into()) };
    scene.sprites = (0..=85).map(row).collect();
    Renderers::new().check(&scene, "tints");
}

#[test]
fn extreme_values_are_equal() {
    let (mut scene, mut renderers) = (Scene::empty(1), Renderers::new());
    for sprite in [scene.add_image(7, 4, 15), scene.add_image(4096, 3, 255)] {
        for info in extreme_sprites(sprite) {
            scene.sprites = vec![info];
            renderers.check(&scene, info);
        }
    }
}

#[test]
fn records_of_random_bits_are_equal() {
    let (mut scene, mut renderers) = (Scene::with_varied_art(3), Renderers::new());
    for round in 0..150 {
        scene.sprites = (0..8).map(|_| SpriteInfo { alpha: 255, ..scene.random_bits() }).collect();
        renderers.check(&scene, round);
    }
}

#[test]
fn sprites_larger_than_the_atlas_are_equal_with_no_seams() {
    let (mut scene, mut renderers) = (Scene::empty(1), Renderers::new());
    for (width, height, highest_index) in [(4096, 4096, 255), (1501, 1027, 15)] {
        let sprite = scene.add_image(width, height, highest_index);
        let corner = (f64::from(width) / 2.0 - 9.0, f64::from(height) / 2.0 - 9.0);
        for (scale, angle) in [(1.0, 0.0), (-3.0, 0.0), (0.4, 0.7), (1.0, 4.0), (250.0, 2.0)] {
            let centred = SpriteInfo::new(sprite, 200.0, 100.0).with_scale(scale, scale).with_angle(angle);
            for info in [centred, centred.with_pivot(corner.0, corner.1)] {
                scene.sprites = vec![info];
                renderers.check(&scene, info);
            }
        }
    }
}

#[test]
fn frames_that_overflow_the_atlas_are_equal_in_several_batches() {
    let (mut scene, mut renderers) = (Scene::empty(1), Renderers::new());
    for i in 0..150 {
        scene.add_image(60 + i * 7 % 150, 60 + i * 13 % 170, if i % 3 == 0 { 255 } else { 15 });
    }
    for frame in 0..6 {
        let place =
            |i: u32| SpriteInfo::new((i * 7 + frame * 31) % 150, f64::from(i % 16 * 28), f64::from(i / 16 * 28));
        scene.sprites = (0..110 + frame * 10).map(|i| place(i).with_scale(0.3, 0.3)).collect();
        assert!(renderers.check(&scene, frame).draw_calls > 1);
    }
}

#[test]
fn a_frame_with_too_much_art_is_equal_and_so_is_the_next() {
    let (mut scene, mut renderers) = (Scene::with_varied_art(1), Renderers::new());
    scene.sprites = vec![SpriteInfo::backdrop()];
    scene.add_random_sprites(20);
    renderers.check(&scene, "before");
    let shrunk = SpriteInfo::new(scene.add_image(4096, 4096, 15), 224.0, 126.0).with_scale(0.05, 0.05);
    scene.sprites.push(shrunk);
    assert!(renderers.check_within(&scene, |_| 0, "too much").drawn_in_software);
    scene.sprites.pop();
    renderers.check(&scene, "after");
}

#[test]
fn art_that_changes_under_the_same_number_is_drawn_afresh() {
    let (mut scene, mut renderers) = (Scene::empty(1), Renderers::new());
    scene.sprites = vec![SpriteInfo::new(0, 50.0, 50.0)];
    for (width, height, indices) in [(2, 3, [1, 2, 3, 4, 5, 6]), (3, 2, [1, 2, 3, 4, 5, 6]), (3, 2, [1, 2, 3, 4, 5, 7])]
    {
        scene.art = Art::from_iter([Image::new(width, height, &indices, 0).unwrap()]);
        renderers.check(&scene, indices);
    }
}

#[test]
fn layers_shapes_batches_and_made_images_are_equal_in_one_draw_call() {
    let mut renderers = Renderers::new();
    let mut draw_calls = |seed| renderers.check(&Scene::with_everything(seed, 10 + seed as usize), seed).draw_calls;
    assert!((0..36).all(|seed| draw_calls(seed) == 1));
}

#[test]
fn translucent_things_on_any_layer_differ_by_at_most_one_for_each_blend() {
    let mut renderers = Renderers::new();
    for seed in 0..8 {
        let mut scene = Scene::with_everything(seed, 30);
        scene.make_translucent();
        let blends = count_blends(&scene.frame());
        assert!(!renderers.check_within(&scene, |pixel| blends[pixel], seed).drawn_in_software);
    }
}

#[test]
fn extreme_layers_and_layers_of_random_bits_are_equal() {
    let (mut scene, mut renderers) = (Scene::empty(1), Renderers::new());
    let sprite = scene.add_image(40, 30, 15);
    let huge = SpriteInfo::new(sprite, 9.0, 9.0).with_scale(900.0, 700.0).with_angle(1.0);
    scene.sprites = vec![huge, SpriteInfo::new(sprite, 220.0, 60.0)];
    let random: Vec<_> = (0..30).map(|_| scene.layer_of_random_bits()).collect();
    for layer in extreme_layers().into_iter().step_by(3).chain(random) {
        scene.layers[0] = layer;
        renderers.check(&scene, layer);
    }
}

#[test]
fn a_floor_larger_than_the_atlas_is_equal_and_so_is_one_with_too_much_art() {
    let (mut scene, mut renderers) = (Scene::empty(1), Renderers::new());
    scene.layers[0] = Layer::PLAIN.with_angle(0.7).with_wrap(1300, 1300).with_perspective(60.0, 1.5, 40.0);
    scene.sprites = vec![SpriteInfo::new(scene.add_image(1300, 1300, 15), 0.0, 0.0)];
    renderers.check(&scene, "large");
    let shrunk = SpriteInfo::new(scene.add_image(4096, 4096, 255), 200.0, 100.0).with_scale(0.02, 0.02);
    scene.sprites.push(shrunk.with_layer(1));
    assert!(renderers.check_within(&scene, |_| 0, "too much").drawn_in_software);
}

#[test]
fn a_made_image_is_drawn_afresh_when_its_number_is_used_again() {
    let (mut scene, mut renderers) = (Scene::empty(1), Renderers::new());
    for index in 1..4 {
        scene.made.clear();
        scene.sprites = vec![SpriteInfo::new(scene.make_image(2, 1, &[index, 9], 0), 50.0, 50.0)];
        renderers.check(&scene, index);
    }
}
