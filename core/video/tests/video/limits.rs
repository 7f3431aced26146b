use everett_video::scenes::Scene;
use everett_video::{ArtError, Image, LAYERS, Layer, MAX_FILL_COST, MAX_SPRITE_SIZE, SpriteInfo};

use crate::numbered_scene;

#[test]
fn a_sprite_may_be_4096_on_a_side_and_no_more() {
    let image = |width, height| Image::new(width, height, &vec![0; (width * height) as usize], 0).err();
    assert_eq!([image(MAX_SPRITE_SIZE, 1), image(1, MAX_SPRITE_SIZE)], [None, None]);
    for (width, height) in [(MAX_SPRITE_SIZE + 1, 1), (1, MAX_SPRITE_SIZE + 1), (0, 1), (1, 0)] {
        assert_eq!(image(width, height), Some(ArtError::Size { width, height }));
    }
}

#[test]
fn an_image_needs_all_its_texels_and_a_palette_that_exists() {
    assert_eq!(Image::new(2, 2, &[0; 3], 0).err(), Some(ArtError::TexelCount { expected: 4, actual: 3 }));
    assert!(Image::new(1, 1, &[255], 1023).is_ok());
    assert_eq!(Image::new(1, 1, &[0], 1024).err(), Some(ArtError::Palette(1024)));
}

#[test]
fn fill_cost_counts_runs_of_16_pixels_on_the_screen_whether_hidden_or_not() {
    let mut scene = numbered_scene();
    let rect = |x, size| SpriteInfo::rect(x, 0.0, size, size, 0);
    scene.sprites = vec![rect(-5.0, 10.0), rect(448.0, 99.0), rect(0.0, 9.0).with_alpha(0.0), rect(0.0, 1e9)];
    assert_eq!(scene.frame().fill_cost(), 16 * 10 + 448 * 252);
}

#[test]
fn a_frame_may_fill_the_limit_and_not_one_pixel_more() {
    let mut scene = numbered_scene();
    scene.sprites = vec![SpriteInfo::rect(0.0, 0.0, 256.0, 128.0, 0); (MAX_FILL_COST >> 15) as usize];
    assert!(!scene.frame().fills_more_than(MAX_FILL_COST));
    scene.sprites.push(SpriteInfo::rect(0.0, 0.0, 1.0, 1.0, 0));
    assert!(scene.frame().fills_more_than(MAX_FILL_COST));
}

#[test]
fn no_record_fills_more_than_its_quick_bound() {
    let mut bounded = 0;
    for seed in 0..40 {
        let mut scene = Scene::with_everything(seed, 60);
        scene.add_random_effects(20, false);
        let wraps = [[0, 0], [448, 0], [56, 32], [300, 1000], [0, 251]][seed as usize % 5];
        let layer = Layer::PLAIN.with_scroll(seed as f64 * 3.7 - 60.0, seed as f64 - 9.5).with_wrap(wraps[0], wraps[1]);
        scene.layers = [layer; LAYERS];
        for record in std::mem::take(&mut scene.sprites) {
            scene.sprites = vec![record];
            let Some(bound) = scene.frame().fill_bound() else { continue };
            assert!(scene.frame().fill_cost() <= bound.pixels, "{record:?} on {layer:?} is over {bound:?}");
            bounded += 1;
        }
    }
    assert!(bounded > 2_000, "only {bounded} records had a bound");
}
