use everett_video::{ArtError, Image, MAX_FILL_COST, MAX_SPRITE_SIZE, SpriteInfo};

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
